"""The GM's Markdown, in which HTML stays text and nothing is fetched."""

from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat


class SealedDocument(QTextDocument):
    def loadResource(self, type: int, name: QUrl | str) -> Any:
        return None

    def show_markdown(self, text: str) -> None:
        feature = QTextDocument.MarkdownFeature
        self.setMarkdown(text, feature.MarkdownDialectGitHub | feature.MarkdownNoHTML)
        block = self.begin()
        while block.isValid():
            if block.blockFormat().hasProperty(QTextFormat.Property.BlockQuoteLevel):
                # Words to read aloud. Qt only indents them.
                cursor, slanted = QTextCursor(block), QTextCharFormat()
                slanted.setFontItalic(True)
                cursor.movePosition(
                    QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
                )
                cursor.mergeCharFormat(slanted)
            spaced = block.blockFormat()
            spaced.setBottomMargin(
                self.defaultFont().pixelSize() * (0.15 if block.textList() else 0.45)
            )
            QTextCursor(block).setBlockFormat(spaced)
            block = block.next()
