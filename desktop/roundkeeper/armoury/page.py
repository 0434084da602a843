"""The armoury: the game's tables of gear, edited in place."""

from PySide6.QtWidgets import QTabWidget, QWidget

from roundkeeper.widgets.basics import GAP, MARGIN, column, label
from roundkeeper.widgets.list_panel import Listing, ListPanel
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import NAME, TAGS, body_columns

# The title and the noun of each table, by its kind. A game has only some of them.
_TABLES = {
    "weapon": ("Weapons", "weapon"),
    "armour": ("Armour", "item"),
    "spell": ("Spells", "spell"),
    "maneuver": ("Maneuvers", "maneuver"),
    "effect": ("Effects", "effect"),
}
_ADVICE = "Double-click a cell, or just type, to change it. What characters carry stays as it is."


class ArmouryPage(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Tables")
        self.lists: dict[str, ListPanel] = {}
        for kind in filter(campaign.bodies.__contains__, _TABLES):
            title, noun = _TABLES[kind]
            columns = [NAME, *body_columns(campaign.bodies[kind]), TAGS]
            empty = "This table is empty. Press Add to make its first row."
            listing = Listing(kind, title, noun, empty, columns, in_place=True)
            self.lists[kind] = ListPanel(campaign, listing)
            self.lists[kind].setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(self.lists[kind], title)
        self.tabs.currentChanged.connect(self.commit_pending)
        self.setLayout(column(self.tabs, label(_ADVICE, "caption"), margin=MARGIN))

    def commit_pending(self) -> None:
        for each in self.lists.values():
            each.table.commit_pending()

    def focus_search(self) -> None:
        list(self.lists.values())[self.tabs.currentIndex()].focus_search()
