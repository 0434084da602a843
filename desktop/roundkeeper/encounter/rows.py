"""What each combatant's row shows, and the model that holds the rows."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from roundkeeper.encounter.session import Session
from roundkeeper.widgets.basics import tooltip
from roundkeeper_rules.controls import Reading
from roundkeeper_rules.events import Acted, Event, Harmed, Rolled
from roundkeeper_rules.fight import Combatant, Fight
from roundkeeper_rules.narration import harm_in_brief, names_in, sentence

Index = QModelIndex | QPersistentModelIndex


class Row(NamedTuple):
    combatant: Combatant
    after: Combatant
    """As Apply would leave it."""
    readings: list[Reading]
    intent: str
    problem: str
    rolls: list[Rolled]
    harm: str
    story: list[str]
    """The sentences of this step that are about it."""
    turn: Literal["now", "done", ""]

    def explained(self) -> list[str]:
        sums = [figure.explained() for shown in self.readings for figure in shown.figures]
        return [self.combatant.name, self.problem or self.intent, *sums, *self.story]


def _turn(fight: Fight, combatant: Combatant) -> Literal["now", "done", ""]:
    if fight.up_next is None or not combatant.fighting:
        return ""
    return "now" if combatant.id == fight.up_next else "" if combatant.id in fight.queue else "done"


def rows_of(session: Session) -> dict[str, Row]:
    fight, play, ruleset = session.fight, session.draft.play, session.ruleset
    preview = session.shown_preview
    live = not fight.over
    readings = ruleset.readings(fight, play) if live else {}
    intents = ruleset.intents(fight, play) if live else {}
    problems = play.problems(fight, ruleset) if live else {}
    after = {c.id: c for c in (preview.fight if preview else fight).combatants}
    events: defaultdict[str, list[Event]] = defaultdict(list)
    for event in preview.events if preview else ():
        if isinstance(event, Rolled | Harmed | Acted):
            events[event.who].append(event)
    name = names_in(fight)

    def row(c: Combatant) -> Row:
        intent = intents.get(c.id, "") if c.fighting else ""
        shown = readings.get(c.id, [])
        if c.side == "foes" and session.stage != "review":
            shown = [reading for reading in shown if not reading.secret]
        return Row(
            c,
            after[c.id],
            shown,
            f"{intent} (this once)" if intent and c.id in play.orders else intent,
            problems.get(c.id, ""),
            [event for event in events[c.id] if isinstance(event, Rolled)],
            harm_in_brief([event for event in events[c.id] if isinstance(event, Harmed)]),
            [sentence(event, name) for event in events[c.id]],
            _turn(fight, c),
        )

    return {c.id: row(c) for c in fight.combatants}


class RowModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []

    def show(self, rows: list[Row]) -> None:
        """The selection and the scroll position stay, unless the list itself has changed."""
        if [row.combatant.id for row in rows] != [row.combatant.id for row in self.rows]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        combatant = row.combatant
        if role == Qt.ItemDataRole.DisplayRole:
            return combatant.name
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(*row.explained())
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            health = f"{combatant.health_label} {combatant.health} of {combatant.full_health}"
            return ". ".join([health, combatant.status, *filter(None, row.explained()[1:])])
        return None
