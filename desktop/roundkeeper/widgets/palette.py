"""A window's actions as a list to search and run. It is also the list of shortcuts."""

import re
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from roundkeeper.widgets.dialogs import Dialog
from roundkeeper.widgets.table import Table
from roundkeeper.widgets.table_model import TableModel
from roundkeeper.widgets.typing_in import PromptLine
from roundkeeper_db.columns import NAME, Column
from roundkeeper_db.entries import Entry


def _plain(text: str) -> str:
    return re.sub("&(.)", r"\1", text).rstrip("…")


class Command(NamedTuple):
    menu: str
    action: QAction
    other_keys: str

    @property
    def keys(self) -> str:
        native = (
            key.toString(QKeySequence.SequenceFormat.NativeText) for key in self.action.shortcuts()
        )
        return ", ".join(filter(None, [self.other_keys, *native]))


class Palette(Dialog):
    def __init__(self, parent: QWidget, title: str, commands: list[Command]) -> None:
        super().__init__(parent, title, "Run", lambda: None)
        columns = [
            NAME.but(title="Command", put=None),
            Column("Menu", lambda row: _plain(row.body.menu)),
            Column("Keys", lambda row: row.body.keys, least=190),
        ]
        self.model = TableModel(columns, searched=columns[:2])
        rows: list[Any] = commands
        self.model.set_entries(Entry("command", _plain(row.action.text()), row) for row in rows)
        self.search = PromptLine("Search the commands", "Type a few letters")
        self.table = Table("Commands", self.model, "list")
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setMinimumHeight(340)
        self.table.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(self.table.seek)
        self.lay_out(self.search, self.table, width=640)
        self.table.seek("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.table.step_by(event.key()):
            super().keyPressEvent(event)

    def accept(self) -> None:
        if self.isVisible() and (chosen := self.table.selected()):
            super().accept()
            chosen[0].body.action.trigger()
