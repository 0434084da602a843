"""A list inside an entry that holds copies of other entries: carried gear, an encounter's foes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from roundkeeper.widgets.basics import column, icon_button, row
from roundkeeper.widgets.form import Form
from roundkeeper.widgets.messages import refusals_shown
from roundkeeper.widgets.picker import Picker
from roundkeeper.widgets.table import Table
from roundkeeper.widgets.table_model import TableModel
from roundkeeper_db.columns import Column
from roundkeeper_db.entries import Entry
from roundkeeper_rules.values import Refusal, listed


class Copies(NamedTuple):
    key: str
    """The field of the body that holds them."""
    title: str
    columns: Sequence[Column]
    """Of rows whose body is the copy."""
    empty_text: str
    source: str
    """The kind of entry that they are picked from."""
    source_columns: Sequence[Column]
    prompt: str
    add: Callable[[Entry[Any], Entry[Any], int], Entry[Any]]
    """The owner, with so many of the picked entry."""


class CopiesList(QWidget):
    def __init__(self, form: Form, copies: Copies) -> None:
        super().__init__()
        self._form, self._copies = form, copies
        self._model = TableModel(copies.columns, self._replace)
        self.table = Table(copies.title, self._model, "inset", copies.empty_text)
        self.picker = Picker(
            copies.prompt, lambda: form.campaign.entries(copies.source), copies.source_columns
        )
        self.remove_button = icon_button(f"Remove from {copies.title}", self._remove, "trash-2")
        self.setLayout(column(self.table, row(self.picker, self.remove_button, gap=6)))

        self.picker.picked.connect(self._add)
        self.table.clicked.connect(self._edit)
        self.table.delete_pressed.connect(self._remove)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        form.showing.connect(self._show)
        form.committing.connect(self.table.commit_pending)

    def _show(self, owner: Entry[Any]) -> None:
        held = enumerate(getattr(owner.body, self._copies.key))
        rows = [Entry("copy", c.name, c, id=f"{owner.id}/{place}") for place, c in held]
        self._model.set_entries(rows)
        self.table.fit_rows(10)
        self._enable()

    def _enable(self) -> None:
        self.remove_button.setEnabled(bool(self.table.selected()))

    def _edit(self, index: QModelIndex) -> None:
        if index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.table.edit(index)

    def _hold(self, label: str, rows: list[Entry[Any]]) -> None:
        if owner := self._form.entry:
            held = {self._copies.key: [each.body for each in rows]}
            self._form.campaign.store(label, [owner.edited(**held)])

    def _replace(self, label: str, edited: Entry[Any]) -> None:
        self._hold(label, [edited if each.id == edited.id else each for each in self._model.rows])

    def _add(self, picked: Entry[Any], count: int) -> None:
        if owner := self._form.entry:
            try:
                grown = self._copies.add(owner, picked, count)
                self._form.campaign.store(f"add {picked.name} to {owner.name}", [grown])
            except Refusal as refusal:
                self._form.note.show_at(self.picker, self.picker.rect(), str(refusal))

    def _remove(self) -> None:
        self.table.commit_pending()
        if going := self.table.selected():
            self.table.clearSelection()
            with refusals_shown(self):
                kept = [each for each in self._model.rows if each not in going]
                self._hold(f"remove {listed(each.name for each in going)}", kept)
