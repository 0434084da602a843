"""The two games, and the kinds of entry that a campaign of each holds."""

from typing import NamedTuple

from roundkeeper_rules.fight import Settings
from roundkeeper_rules.tnt import gear as tnt_gear
from roundkeeper_rules.tnt import sheets as tnt_sheets
from roundkeeper_rules.values import Value


class Game(NamedTuple):
    id: str
    name: str
    settings: Settings
    """What a new campaign starts with."""
    bodies: dict[str, type[Value]]


GAMES = {
    "tnt": Game(
        "tnt",
        "Tunnels & Trolls",
        Settings(ruleset="tnt-standard"),
        {
            "character": tnt_sheets.Character,
            "monster": tnt_sheets.Monster,
            "weapon": tnt_gear.Weapon,
            "armour": tnt_gear.Armour,
        },
    ),
}
