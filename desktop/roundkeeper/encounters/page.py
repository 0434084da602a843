"""The way into a fight: one typed line, a prepared encounter, or one that was paused."""

from typing import Any

from PySide6.QtCore import Signal

from roundkeeper.encounters.builder import EncounterBuilder
from roundkeeper.encounters.fights import FightsList
from roundkeeper.encounters.quick_fight import QuickFight
from roundkeeper.widgets.basics import MARGIN, column, panel
from roundkeeper.widgets.editor_page import EditorPage
from roundkeeper.widgets.list_panel import Listing
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import NAME, Column
from roundkeeper_db.entries import Entry


def _foes(encounter: Entry[Any]) -> int:
    return sum(group.count for group in encounter.body.groups if group.side == "foes")


_LISTING = Listing(
    "encounter",
    "Encounters",
    "encounter",
    "Press Add to prepare an encounter.",
    [NAME, Column("Foes", _foes, kind="number")],
    [NAME, Column("Monsters", lambda entry: [g.name for g in entry.body.groups], kind="tags")],
)


class EncountersPage(EditorPage):
    fight_requested = Signal(str)
    """The id of a fight to open."""

    def __init__(self, campaign: Campaign) -> None:
        self.builder = EncounterBuilder(campaign)
        super().__init__(_LISTING, self.builder)
        self.quick = QuickFight(campaign)
        self.fights = FightsList(campaign)
        self.quick_fight, self.start_button = self.quick.line, self.builder.start_button
        for part in (self.quick, self.builder, self.fights):
            part.fight_requested.connect(self.fight_requested)
        self.lay_out(panel(column(self.list, self.fights, gap=MARGIN)), self.quick)
        # The first that was written, not the first by name: the sample's is the easiest fight.
        self.list.table.select({entry.id for entry in campaign.entries("encounter")[:1]})

    def refresh_fights(self) -> None:
        """Call when a fight has moved: its journal is no part of the campaign's changes."""
        self.fights.refresh()

    def to_print(self) -> tuple[str, list[str]]:
        return "encounter", [entry.id for entry in self.list.table.selected()]
