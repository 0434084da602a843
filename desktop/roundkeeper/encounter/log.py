"""The fight so far, in plain sentences."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from roundkeeper.encounter.session import Session
from roundkeeper.theme import colours, font
from roundkeeper_rules.crowds import told
from roundkeeper_rules.drafts import Record
from roundkeeper_rules.events import (
    Announced,
    Clashed,
    Decided,
    Event,
    Rolled,
    RoundBegan,
    StatusChanged,
)


class Log(QTextEdit):
    def __init__(self, session: Session) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._session = session
        self._shown: list[Record] = []
        self.setAccessibleName("Log")
        self.setPlaceholderText("The log of the fight")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        session.changed.connect(self._refresh)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._shown = []
            self.clear()
            self._refresh()

    def _follow(self, _: int, end: int) -> None:
        self.verticalScrollBar().setValue(end)

    def _refresh(self) -> None:
        """Only what is new is written, so a long fight costs no more than a short one."""
        records = self._session.history.records
        kept = len(self._shown)
        if kept > len(records) or (kept and records[kept - 1] is not self._shown[-1]):
            self.clear()
            kept = 0
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for record in records[kept:]:
            for event, text in told(record.events, record.fight):
                block, letters = _formats(event)
                if cursor.atStart():
                    cursor.setBlockFormat(block)
                else:
                    cursor.insertBlock(block)
                cursor.insertText(text, letters)
        cursor.endEditBlock()
        self._shown = records


def _formats(event: Event) -> tuple[QTextBlockFormat, QTextCharFormat]:
    block, letters, c = QTextBlockFormat(), QTextCharFormat(), colours()
    heading = isinstance(event, RoundBegan | Decided)
    strong = heading or isinstance(event, Clashed | StatusChanged | Announced)
    block.setTopMargin(10 if heading else 2)
    letters.setFont(
        font(15 if heading else 13, QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    )
    letters.setForeground(
        QColor(c.accent if heading else c.muted if isinstance(event, Rolled) else c.text)
    )
    return block, letters
