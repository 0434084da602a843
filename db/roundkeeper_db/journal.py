"""A fight as a journal of steps, with its own stored undo history."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlmodel import Session, col, delete, select, update

from roundkeeper_db.campaign import Campaign
from roundkeeper_db.entries import Entry, FightRecord, new_id
from roundkeeper_db.storage import built_beside
from roundkeeper_db.tables import PositionRow, StepRow
from roundkeeper_rules.drafts import Answered, Draft, RealDice, Record, fresh_draft
from roundkeeper_rules.engine import AnyCommand
from roundkeeper_rules.events import Event
from roundkeeper_rules.fight import Fight
from roundkeeper_rules.fight_file.writing import fight_file_text
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.values import Refusal


class Position(NamedTuple):
    step: str
    label: str
    """The move that led here."""
    draft: Draft


@cache
def _codec(part: str) -> TypeAdapter[Any]:
    types: dict[str, Any] = {
        "command": AnyCommand,
        "answers": tuple[Answered, ...],
        "events": tuple[Event, ...],
    }
    return TypeAdapter(types[part])


def _row(fight_id: str, id: str, parent: str | None, record: Record) -> StepRow:
    texts = {
        part: _codec(part).dump_json(value).decode()
        for part in ("command", "answers", "events")
        if (value := getattr(record, part)) is not None
    }
    state = record.fight.model_dump_json(exclude_defaults=True)
    return StepRow(id=id, fight_id=fight_id, parent_id=parent, state=state, **texts)


def _position_row(fight_id: str, number: int, position: Position) -> PositionRow:
    step, label, draft = position
    return PositionRow(
        fight_id=fight_id, number=number, step_id=step, label=label, draft=draft.model_dump_json()
    )


def first_page(
    fight_id: str, fight: Fight, real_dice: RealDice | None = None
) -> Callable[[Session], None]:
    """Writes the opening of a journal, in the transaction that makes the fight's entry."""

    def write(session: Session) -> None:
        step = new_id()
        session.add(_row(fight_id, step, None, Record(None, (), (), fight)))
        session.flush()
        session.add(_position_row(fight_id, 0, Position(step, "", fresh_draft(fight, real_dice))))

    return write


def present_state(campaign: Campaign, fight_id: str) -> Fight:
    """The fight as it stands, without reading its history."""
    query = (
        select(StepRow.state)
        .join(PositionRow, col(PositionRow.step_id) == StepRow.id)
        .where(PositionRow.fight_id == fight_id, col(PositionRow.undone).is_(False))
        .order_by(col(PositionRow.number).desc())
        .limit(1)
    )
    with campaign.storage.reading() as session:
        state = session.exec(query).one()
    return ruleset_of(campaign.settings).fight_type.model_validate_json(state)


class Journal:
    """Resuming reads the stored state and never replays, so a mended rule rewrites nothing."""

    def __init__(self, campaign: Campaign, fight_id: str) -> None:
        self.campaign = campaign
        self.id = fight_id
        self._records: dict[str, Record] = {}
        with campaign.storage.reading() as session:
            steps = select(StepRow.id, StepRow.parent_id).where(StepRow.fight_id == fight_id)
            self._parents = dict(session.exec(steps).all())
            positions = select(PositionRow).where(PositionRow.fight_id == fight_id)
            rows = session.exec(positions.order_by(col(PositionRow.number))).all()
        self._history = [
            Position(row.step_id, row.label, Draft.model_validate_json(row.draft)) for row in rows
        ]
        self._at = sum(not row.undone for row in rows) - 1

    @property
    def entry(self) -> Entry[FightRecord] | None:
        return self.campaign.find("fight", self.id)

    @property
    def locked(self) -> bool:
        return self.entry is None or self.entry.body.settled

    @property
    def fight(self) -> Fight:
        return self._record(self._history[self._at].step).fight

    @property
    def draft(self) -> Draft:
        return self._history[self._at].draft

    @property
    def records(self) -> list[Record]:
        """From the opening to the present."""
        return [self._record(step) for step in self._line()]

    @property
    def undo_label(self) -> str | None:
        return self._history[self._at].label if self._at and not self.locked else None

    @property
    def redo_label(self) -> str | None:
        ahead = self._history[self._at + 1 : self._at + 2]
        return ahead[0].label if ahead and not self.locked else None

    def save_as(self, path: Path) -> None:
        """Write it as a fight file."""
        self.campaign.check_other(path)
        with built_beside(path) as scratch:
            scratch.write_text(fight_file_text(self.records), encoding="utf-8")

    def revise(self, label: str, draft: Draft) -> None:
        """Change the draft."""
        if draft != self.draft:
            self._move_on(self._at + 1, [Position(self._history[self._at].step, label, draft)], [])

    def advance(
        self, label: str, records: Sequence[Record], draft: Draft, keep: int | None = None
    ) -> None:
        """Add steps as one move. With `keep`, they follow only so many of the present steps."""
        present = self._history[self._at]
        parent = present.step if keep is None else self._line()[keep - 1]
        steps = []
        for record in records:
            steps.append((new_id(), parent, record))
            parent = steps[-1][0]
        # The edits to a finished draft fold into one, so that one undo takes back one round.
        first = self._at
        while first and self._history[first - 1].step == present.step:
            first -= 1
        folded = self._history[first]._replace(draft=present.draft)
        self._move_on(first, [folded, Position(parent, label, draft)], steps)

    def undo(self) -> None:
        if self.undo_label is not None:
            self._mark(self._at, undone=True)
            self._at -= 1

    def redo(self) -> None:
        if self.redo_label is not None:
            self._mark(self._at + 1, undone=False)
            self._at += 1

    def _mark(self, number: int, undone: bool) -> None:
        row = (col(PositionRow.fight_id) == self.id) & (col(PositionRow.number) == number)
        with self.campaign.storage.transaction() as session:
            session.exec(update(PositionRow).where(row).values(undone=undone))

    def _move_on(
        self, first: int, positions: list[Position], steps: list[tuple[str, str, Record]]
    ) -> None:
        if self.locked:
            raise Refusal("This fight has gone to the sheets. Undo that in the main window first.")
        later = (col(PositionRow.fight_id) == self.id) & (col(PositionRow.number) >= first)
        with self.campaign.storage.transaction() as session:
            session.exec(delete(PositionRow).where(later))
            for step in steps:
                session.add(_row(self.id, *step))
                session.flush()
            session.add_all(_position_row(self.id, n, p) for n, p in enumerate(positions, first))
        for id, parent, record in steps:
            self._parents[id], self._records[id] = parent, record
        self._history[first:] = positions
        self._at = len(self._history) - 1

    def _line(self) -> list[str]:
        line = [self._history[self._at].step]
        while parent := self._parents[line[-1]]:
            line.append(parent)
        return line[::-1]

    def _record(self, id: str) -> Record:
        if id not in self._records:
            with self.campaign.storage.reading() as session:
                row = session.get_one(StepRow, id)
            self._records[id] = Record(
                _codec("command").validate_json(row.command) if row.command else None,
                _codec("answers").validate_json(row.answers),
                _codec("events").validate_json(row.events),
                ruleset_of(self.campaign.settings).fight_type.model_validate_json(row.state),
            )
        return self._records[id]
