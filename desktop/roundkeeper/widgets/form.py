"""An editor of one entry. Every edit is stored at once, as one undo step."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QVBoxLayout, QWidget

from roundkeeper.widgets.basics import captioned, card, column, label, shared
from roundkeeper.widgets.fields import Control, Field, LineField, NotesField
from roundkeeper.widgets.following import follow
from roundkeeper.widgets.messages import show_problem
from roundkeeper.widgets.typing_in import RefusalNote
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import NAME, Column, body_column
from roundkeeper_db.entries import Entry
from roundkeeper_db.storage import StorageError
from roundkeeper_rules.values import Refusal


class Form(QWidget):
    showing = Signal(object)
    """The entry as it would be with what is being typed, for the parts that follow it."""
    committing = Signal()
    """For parts that hold typed text and are not fields."""

    def __init__(self, campaign: Campaign, kind: str) -> None:
        super().__init__()
        self.campaign, self._kind = campaign, kind
        self.fields: dict[str, Any] = {}
        """The controls, by the titles of their columns."""
        self.note = RefusalNote(self)
        self._bound: list[Field[Any]] = []
        self._id = ""
        self.setProperty("role", "plain")
        follow(self, campaign, lambda _: self._refresh())

    @property
    def entry(self) -> Entry[Any] | None:
        return self.campaign.find(self._kind, self._id)

    def column(self, path: str) -> Column:
        return body_column(self.campaign.bodies[self._kind], path)

    def bind(self, field: Field[Control]) -> Control:
        self._bound.append(field)
        self.fields[field.column.title] = field.control
        field.typed.connect(self._typed)
        field.finished.connect(lambda: self._commit(field))
        return field.control

    def line(self, path: str, prompt: str = "") -> QVBoxLayout:
        """A line for a field of the body, under its title."""
        return self.titled(LineField(self.column(path), prompt))

    def titled(self, field: Field[Any]) -> QVBoxLayout:
        return captioned(field.column.title, self.bind(field))

    def name_line(self) -> QLineEdit:
        line = self.bind(LineField(NAME))
        line.setProperty("role", "title")
        return line

    def notes_card(self, prompt: str) -> QFrame:
        notes = self.bind(NotesField(self.column("notes"), prompt))
        return card(shared(column(label("Notes", "heading"), notes), 0, 1))

    def open(self, id: str) -> None:
        if id != self._id:
            self.note.hide()
            self.commit_pending()
            self._id = id
            self._refresh()

    def focus_name(self) -> None:
        self.fields[NAME.title].setFocus()
        self.fields[NAME.title].selectAll()

    def commit_pending(self) -> None:
        self.committing.emit()
        for field in self._bound:
            self._commit(field)

    def take_pending(self) -> list[str]:
        return [field.take() for field in self._bound if field.pending]

    def _commit(self, field: Field[Any]) -> None:
        if not field.pending:
            return
        text, bound = field.take(), field.column
        if entry := self.entry:
            try:
                self.campaign.store(bound.undo_label(entry), [bound.with_text(entry, text)])
            except StorageError as error:
                show_problem(self, f"{error}.", text)
            except Refusal as refusal:
                self.note.show_at(field.control, field.control.rect(), str(refusal))
            self._refresh()

    def _typed(self) -> None:
        self.note.hide()
        self._refresh()

    def _refresh(self) -> None:
        draft = self.entry
        if draft is None:
            return
        for field in self._bound:
            if field.pending:
                # Half-typed text is only refused once the field is left.
                with suppress(Refusal):
                    draft = field.column.with_text(draft, field.text())
        for field in self._bound:
            field.show_entry(draft)
        self.showing.emit(draft)
