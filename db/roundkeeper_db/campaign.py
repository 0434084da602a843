"""An open campaign. One operation is one transaction, one undo step and one change notice."""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import ValidationError
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session

from roundkeeper_db.backups import RESCUED, Backups
from roundkeeper_db.entries import Entry, Preferences, bodies_of, now, unused_name
from roundkeeper_db.storage import (
    REVISIONS,
    Storage,
    StorageError,
    built_beside,
    check_writable,
    copy_file,
    schema_of,
)
from roundkeeper_rules.fight import Settings
from roundkeeper_rules.games import GAMES
from roundkeeper_rules.registry import options_of
from roundkeeper_rules.values import Value, counted, explain

NEVER = "never"
"""The `deleted_at` of an entry whose making was undone, which is not for the bin."""


class Change(NamedTuple):
    """Entries before and after. One that is not there yet, or any more, has `deleted_at`."""

    label: str
    before: tuple[Entry[Any], ...]
    after: tuple[Entry[Any], ...]

    def touches(self, *kinds: str) -> bool:
        return any(entry.kind in kinds for entry in self.after)


class Campaign:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.listeners: list[Callable[[Change], None]] = []
        self._last_backup: Path | None = None
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._entries: dict[str, dict[str, Entry[Any]]] = {}
        self.bodies: dict[str, type[Value]] = {"campaign": Preferences}
        if not self.entries("campaign") or self.preferences.game not in GAMES:
            raise StorageError(f"{storage.path} is damaged: it does not say which game it is for")
        self.game = GAMES[self.preferences.game]
        self.bodies = bodies_of(self.game)

    @classmethod
    def create(cls, path: Path, entries: Iterable[Entry[Any]]) -> Self:
        """A new file that holds these entries, the campaign's own among them."""
        if os.path.lexists(path):
            raise StorageError(f"{path} already exists")
        with built_beside(path) as scratch:
            storage = Storage(scratch)
            try:
                storage.migrate()
                with storage.transaction() as session:
                    _write(session, tuple(entries))
            finally:
                storage.close()
        return cls(Storage(path))

    @classmethod
    def open(cls, path: Path, writing: bool = True, backups_in: Path | None = None) -> Self:
        outdated = schema_of(path) != REVISIONS[-1]
        if writing or outdated:
            check_writable(path)
        storage = Storage(path)
        if outdated:
            Backups(path, backups_in).make("before an upgrade")
            storage.migrate()
        return cls(storage)

    def back_up(self, backups: Backups) -> None:
        """Never of what another program wrote, which is no base to rebuild our version on."""
        if not self.storage.changed_outside:
            self._last_backup = backups.make()
            self.storage.written.clear()

    def rescue(self, backups: Backups) -> Path:
        """The campaign as we left it, as a backup, when the file itself is no longer that."""
        if self._last_backup is None:
            raise StorageError("There is no backup to rebuild it from")
        rescued = backups.make(RESCUED, self._last_backup)
        self.storage.write_again(rescued)
        return rescued

    def close(self) -> None:
        self.storage.close()

    def check_other(self, target: Path) -> None:
        with suppress(OSError):
            if target.samefile(self.path):
                raise StorageError("That is the campaign itself. Choose another name.")

    def save_copy(self, target: Path) -> None:
        self.check_other(target)
        copy_file(self.path, target)

    @property
    def path(self) -> Path:
        return self.storage.path

    @property
    def own_entry(self) -> Entry[Preferences]:
        return self.entries("campaign")[0]

    @property
    def name(self) -> str:
        return self.own_entry.name

    @property
    def preferences(self) -> Preferences:
        return self.own_entry.body

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def options(self) -> Any:
        return options_of(self.settings)

    def entries(self, kind: str) -> list[Entry[Any]]:
        """Those that are not deleted, in the order in which they were made."""
        return [entry for entry in self._all(kind).values() if entry.deleted_at is None]

    def find(self, kind: str, id: str | None) -> Entry[Any] | None:
        entry = self._all(kind).get(id or "")
        return entry if entry and entry.deleted_at is None else None

    def binned(self) -> list[Entry[Any]]:
        """What was deleted, the latest first."""
        gone = (
            e
            for kind in self.bodies
            for e in self._all(kind).values()
            if e.deleted_at not in (None, NEVER)
        )
        return sorted(gone, key=lambda entry: entry.deleted_at or "", reverse=True)

    def restore(self, entries: list[Entry[Any]]) -> None:
        """With whatever was inside them."""
        coming = {entry.id: entry for entry in entries}
        inside = [entry for entry in self.binned() if getattr(entry.body, "parent", None)]
        while more := {
            e.id: e
            for e in inside
            if e.id not in coming
            and (p := coming.get(e.body.parent))
            and p.deleted_at == e.deleted_at
        }:
            coming |= more
        self.store(
            f"restore {_named(entries)}", (entry.but(deleted_at=None) for entry in coming.values())
        )

    def has_known(self, entry: Entry[Any]) -> bool:
        """Whether its id is in use, if only by something deleted."""
        return entry.id in self._all(entry.kind)

    def store(
        self,
        label: str,
        entries: Iterable[Entry[Any]],
        also: Callable[[Session], None] | None = None,
    ) -> Change:
        """Add or replace entries. `also` writes other rows in the same transaction."""
        after = tuple(e for e in entries if e != self._all(e.kind).get(e.id))
        before = tuple(self._all(e.kind).get(e.id) or _unmade(e) for e in after)
        change = Change(label, before, after)
        if after:
            self._commit(after, also)
            self._done.append(change)
            self._undone.clear()
            self._announce(change)
        return change

    def add(self, kind: str, name: str) -> Entry[Any]:
        """A new entry with the usual values, under a name that is free."""
        name = unused_name(name, (entry.name for entry in self.entries(kind)))
        entry = Entry(kind, name, self.bodies[kind]())
        self.store(f"add {name}", [entry])
        return entry

    def duplicate(self, entries: list[Entry[Any]]) -> list[Entry[Any]]:
        taken = {other.name for kind in {e.kind for e in entries} for other in self.entries(kind)}
        copies = []
        for entry in entries:
            name = unused_name(f"{entry.name} copy", taken)
            taken.add(name)
            copies.append(Entry(entry.kind, name, entry.body, entry.tags))
        self.store(f"duplicate {_named(entries)}", copies)
        return copies

    def delete(self, entries: list[Entry[Any]]) -> Change:
        """With one stamp, so that they come back from the bin together."""
        stamp = now().isoformat()
        return self.store(f"delete {_named(entries)}", (e.but(deleted_at=stamp) for e in entries))

    @property
    def undo_label(self) -> str | None:
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def undo(self) -> None:
        self._move(self._done, self._undone)

    def redo(self) -> None:
        self._move(self._undone, self._done)

    def _move(self, source: list[Change], target: list[Change]) -> None:
        if not source:
            return
        label, before, after = source[-1]
        # The stacks move only once the write has worked.
        self._commit(before)
        source.pop()
        target.append(Change(label, after, before))
        self._announce(target[-1])

    def _commit(
        self, entries: tuple[Entry[Any], ...], also: Callable[[Session], None] | None = None
    ) -> None:
        with self.storage.transaction() as session:
            _write(session, entries)
            if also:
                also(session)
        for entry in entries:
            self._all(entry.kind)[entry.id] = entry

    def _announce(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)

    def _all(self, kind: str) -> dict[str, Entry[Any]]:
        if kind not in self._entries:
            self._entries[kind] = {entry.id: entry for entry in self._read(kind)}
        return self._entries[kind]

    def _read(self, kind: str) -> list[Entry[Any]]:
        body = self.bodies[kind].model_validate_json
        # Plain rows, as building an object for each of 10,000 would double the wait.
        query = f"SELECT name, body, tags, deleted_at, id FROM {kind} ORDER BY rowid"
        with self.storage.reading() as session:
            rows = session.connection().exec_driver_sql(query).all()
        try:
            return [
                Entry(kind, name, body(text), tuple(json.loads(tags)), deleted_at, id)
                for name, text, tags, deleted_at, id in rows
            ]
        except ValueError as error:
            cause = (
                explain(error) if isinstance(error, ValidationError) else "its tags cannot be read"
            )
            raise StorageError(f"{self.path} has a damaged {kind}: {cause}") from None


def _write(session: Session, entries: tuple[Entry[Any], ...]) -> None:
    # Building the table classes takes a tenth of the start, and reading needs none of them.
    from roundkeeper_db.tables import ENTRY_TABLES

    for kind in dict.fromkeys(entry.kind for entry in entries):
        rows = [
            {
                "id": entry.id,
                "name": entry.name,
                "tags": json.dumps(entry.tags),
                "deleted_at": entry.deleted_at,
                "body": entry.body.model_dump_json(),
            }
            for entry in entries
            if entry.kind == kind
        ]
        table = ENTRY_TABLES[kind]
        statement = insert(table)
        replaced = {key: statement.excluded[key] for key in rows[0]}
        session.connection().execute(
            statement.on_conflict_do_update(index_elements=["id"], set_=replaced), rows
        )


def _unmade(entry: Entry[Any]) -> Entry[Any]:
    """What undoing its making leaves. A fight may have been played since, so it is binned."""
    return entry.but(deleted_at=now().isoformat() if entry.kind == "fight" else NEVER)


def _named(entries: list[Entry[Any]]) -> str:
    return entries[0].name if len(entries) == 1 else counted(len(entries), "entry", "entries")
