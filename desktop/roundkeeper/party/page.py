"""The party: a list of characters beside the sheet of one."""

from roundkeeper.party import tnb, tnt
from roundkeeper.widgets.editor_page import EditorPage
from roundkeeper.widgets.list_panel import Listing
from roundkeeper_db.campaign import Campaign

_GAMES = {
    "tnt": (tnt.list_columns, tnt.SEARCHED, tnt.CharacterEditor),
    "tnb": (tnb.list_columns, tnb.SEARCHED, tnb.CharacterEditor),
}
_EMPTY = "Nobody is in the party yet. Press Add to make a character."


class PartyPage(EditorPage):
    def __init__(self, campaign: Campaign) -> None:
        columns, searched, editor = _GAMES[campaign.game.id]
        listing = Listing("character", "Party", "character", _EMPTY, columns(campaign), searched)
        super().__init__(listing, editor(campaign))
        self.lay_out(self.list)
