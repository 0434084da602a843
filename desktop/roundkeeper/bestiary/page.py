"""The bestiary: a list of monsters beside the editor of one."""

from roundkeeper.bestiary import tnb, tnt
from roundkeeper.widgets.editor_page import EditorPage
from roundkeeper.widgets.list_panel import Listing
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import Column

_COLUMNS = {"tnt": tnt.list_columns, "tnb": tnb.list_columns}
_EDITORS = {"tnt": tnt.MonsterEditor, "tnb": tnb.MonsterEditor}
_EMPTY = "The bestiary is empty. Press Add to make a monster."


def monster_columns(campaign: Campaign) -> list[Column]:
    return _COLUMNS[campaign.game.id](campaign)


class BestiaryPage(EditorPage):
    def __init__(self, campaign: Campaign) -> None:
        listing = Listing("monster", "Bestiary", "monster", _EMPTY, monster_columns(campaign))
        super().__init__(listing, _EDITORS[campaign.game.id](campaign))
        self.lay_out(self.list)

    def to_print(self) -> tuple[str, list[str]]:
        return "cards", self.several_selected()
