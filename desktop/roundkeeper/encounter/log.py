"""The fight so far, in plain sentences."""

from functools import cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from roundkeeper.encounter.session import Session
from roundkeeper.theme import Colours, colours, font
from roundkeeper_rules.crowds import told
from roundkeeper_rules.drafts import Record
from roundkeeper_rules.events import (
    Announced,
    Clashed,
    Decided,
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
                block, letters = _formats(type(event), colours())
                if cursor.atStart():
                    cursor.setBlockFormat(block)
                else:
                    cursor.insertBlock(block)
                cursor.insertText(text, letters)
        cursor.endEditBlock()
        self._shown = records


@cache
def _formats(kind: type, c: Colours) -> tuple[QTextBlockFormat, QTextCharFormat]:
    block, letters = QTextBlockFormat(), QTextCharFormat()
    heading = kind in (RoundBegan, Decided)
    strong = heading or kind in (Clashed, StatusChanged, Announced)
    block.setTopMargin(10 if heading else 2)
    letters.setFont(
        font(15 if heading else 13, QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    )
    letters.setForeground(QColor(c.accent if heading else c.muted if kind is Rolled else c.text))
    return block, letters
