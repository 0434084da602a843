"""The GM's Markdown, in which HTML stays text and nothing is fetched."""

from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument


class SealedDocument(QTextDocument):
    def loadResource(self, type: int, name: QUrl | str) -> Any:
        return None

    def show_markdown(self, text: str) -> None:
        feature = QTextDocument.MarkdownFeature
        self.setMarkdown(text, feature.MarkdownDialectGitHub | feature.MarkdownNoHTML)
