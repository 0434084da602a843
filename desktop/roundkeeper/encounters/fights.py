"""The fights that have been started, paused or finished."""

from typing import Any

from PySide6.QtCore import Qt, Signal

from roundkeeper.widgets.basics import button
from roundkeeper.widgets.list_panel import Listing, ListPanel
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import NAME, Column
from roundkeeper_db.entries import Entry
from roundkeeper_rules.corrections import next_slot
from roundkeeper_rules.fight import Fight

_STATES = {
    "Paused": "It resumes where it was left.",
    "Over": "Its wounds and AP have yet to go to the sheets.",
    "Finished": "Its wounds and AP are on the sheets.",
}


class FightsList(ListPanel):
    fight_requested = Signal(str)

    def __init__(self, campaign: Campaign) -> None:
        self._fights: dict[str, Fight] = {}
        columns = [
            NAME,
            Column("State", self._state, None, "choice", choices=(*_STATES,), hint=self._advice),
            Column("Round", self._round, kind="number"),
            Column("Started", lambda entry: f"{entry.body.started:%Y-%m-%d %H:%M}"),
        ]
        empty = "Fights that you start wait here, to be resumed at any time."
        self.resume_button = button("Resume", self._resume, "play")
        listing = Listing("fight", "Fights", "fight", empty, columns, searched=[NAME])
        super().__init__(campaign, listing, self.resume_button)
        self.table.sortByColumn(len(columns) - 1, Qt.SortOrder.DescendingOrder)
        self.table.select({entry.id for entry in self.model.rows[:1]})
        self.table.activated.connect(self._resume)
        self.shown.connect(self._name_button)
        self._name_button()

    def refresh(self) -> None:
        self._fights.clear()
        self.model.recompute()

    def _fight(self, entry: Entry[Any]) -> Fight:
        """Read only when its row is painted, as a long campaign has hundreds."""
        from roundkeeper_db.journal import present_state

        if entry.id not in self._fights:
            self._fights[entry.id] = present_state(self._campaign, entry.id)
        return self._fights[entry.id]

    def _round(self, entry: Entry[Any]) -> int:
        if entry.body.settled:
            return int(entry.body.rounds)
        fight = self._fight(entry)
        return fight.round if fight.over else next_slot(fight).round

    def _state(self, entry: Entry[Any]) -> str:
        if entry.body.settled:
            return "Finished"
        return "Over" if self._fight(entry).over else "Paused"

    def _advice(self, entry: Entry[Any]) -> str:
        return _STATES[self._state(entry)]

    def _name_button(self) -> None:
        finished = self.current and self.current.body.settled
        self.resume_button.setText("Look back" if finished else "Resume")

    def _resume(self) -> None:
        if self.current:
            self.fight_requested.emit(self.current.id)
