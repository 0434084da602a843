"""What each combatant's row shows, and the model that holds the rows."""

from collections import defaultdict
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from roundkeeper.encounter.session import Session
from roundkeeper.widgets.basics import tooltip
from roundkeeper_rules.controls import Reading
from roundkeeper_rules.events import Acted, Event, Harmed, Rolled
from roundkeeper_rules.fight import Combatant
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

    def explained(self) -> list[str]:
        sums = [figure.explained() for shown in self.readings for figure in shown.figures]
        return [self.combatant.name, self.problem or self.intent, *sums, *self.story]


def rows_of(session: Session) -> dict[str, Row]:
    fight, play, ruleset = session.fight, session.draft.play, session.ruleset
    live = not fight.over
    readings = ruleset.readings(fight, play) if live else {}
    intents = ruleset.intents(fight, play) if live else {}
    problems = play.problems(fight, ruleset) if live else {}
    after = {c.id: c for c in (session.preview.fight if session.preview else fight).combatants}
    events: defaultdict[str, list[Event]] = defaultdict(list)
    for event in session.preview.events if session.preview else ():
        if isinstance(event, Rolled | Harmed | Acted):
            events[event.who].append(event)
    name = names_in(fight)

    def row(c: Combatant) -> Row:
        intent = intents.get(c.id, "") if c.fighting else ""
        return Row(
            c,
            after[c.id],
            readings.get(c.id, []),
            f"{intent} (this once)" if intent and c.id in play.orders else intent,
            problems.get(c.id, ""),
            [event for event in events[c.id] if isinstance(event, Rolled)],
            harm_in_brief([event for event in events[c.id] if isinstance(event, Harmed)]),
            [sentence(event, name) for event in events[c.id]],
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
