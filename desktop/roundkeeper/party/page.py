"""The party: a list of characters beside the sheet of one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QDialog, QWidget

from roundkeeper.party import tnb, tnt
from roundkeeper.party.between_fights import AwardDialog, CastDialog, RestDialog
from roundkeeper.table.checks import ChecksDialog
from roundkeeper.table.referee import BetweenFights
from roundkeeper.widgets.basics import button, column, grid, label, panel
from roundkeeper.widgets.editor_page import EditorPage
from roundkeeper.widgets.list_panel import Listing
from roundkeeper.widgets.messages import refusals_shown
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.interludes import active
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.values import Refusal

_GAMES = {
    "tnt": (tnt.list_columns, tnt.SEARCHED, tnt.CharacterEditor),
    "tnb": (tnb.list_columns, tnb.SEARCHED, tnb.CharacterEditor),
}
_EMPTY = "Nobody is in the party yet. Press Add to make a character."


class Interlude(NamedTuple):
    text: str
    key: str
    icon: str
    dialog: Callable[[QWidget, Campaign, list[str]], QDialog]


INTERLUDES = {
    "check": Interlude(
        "Saving Roll or Check…",
        "Ctrl+L",
        "clover",
        lambda parent, campaign, chosen: ChecksDialog(parent, BetweenFights(campaign), chosen),
    ),
    "cast": Interlude("Cast a Spell…", "Ctrl+M", "wand-sparkles", CastDialog),
    "rest": Interlude("Let Time Pass…", "Ctrl+T", "moon", RestDialog),
    "award": Interlude("Award…", "Ctrl+Shift+A", "award", AwardDialog),
}


class PartyPage(EditorPage):
    def __init__(self, campaign: Campaign) -> None:
        columns, searched, editor = _GAMES[campaign.game.id]
        listing = Listing("character", "Party", "character", _EMPTY, columns(campaign), searched)
        super().__init__(listing, editor(campaign))
        texts = {
            "check": ruleset_of(campaign.settings).checks.name,
            "cast": "Cast",
            "rest": "Rest",
            "award": "Award",
        }
        self.buttons = {
            id: button(f"{texts[id]}…", partial(self.begin, id), interlude.icon)
            for id, interlude in INTERLUDES.items()
            if id != "cast" or "spell" in campaign.bodies
        }
        buttons = list(self.buttons.values())
        between = column(
            label("Between fights", "caption"), grid(buttons[:2], buttons[2:], gap=6), gap=4
        )
        self.lay_out(panel(column(self.list, between)))

    def begin(self, id: str) -> None:
        """One row is always selected, so only several mean "these, and not the whole party"."""
        self.commit_pending()
        campaign, selected = (
            self.editor.campaign,
            [entry.id for entry in self.list.table.selected()],
        )
        with refusals_shown(self):
            if not active(campaign):
                raise Refusal("There is no active character.")
            chosen = selected if len(selected) > 1 or id == "cast" else []
            INTERLUDES[id].dialog(self, campaign, chosen).open()
