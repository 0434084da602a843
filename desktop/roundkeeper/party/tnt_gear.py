"""The weapons and armour that a Tunnels & Trolls character carries."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from roundkeeper.widgets.copies import Copies
from roundkeeper_db.columns import NAME, Column, body_column
from roundkeeper_db.entries import Entry
from roundkeeper_rules.sheets import Carried
from roundkeeper_rules.tnt.gear import Armour, Weapon
from roundkeeper_rules.values import Refusal

_MOST_CARRIED = 100
_IN_USE = body_column(Carried, "in_use").but(hint=lambda _: "Untick it to stow it.")


def _carry(key: str) -> Callable[[Entry[Any], Entry[Any], int], Entry[Any]]:
    def add(character: Entry[Any], gear: Entry[Any], count: int) -> Entry[Any]:
        copy = {"name": gear.name, "item": gear.body, "origin": gear.id}
        carried = [*getattr(character.body, key), *[copy] * count]
        if len(carried) > _MOST_CARRIED:
            raise Refusal(f"Nobody can carry more than {_MOST_CARRIED} of these")
        return character.edited(**{key: carried})

    return add


def _name(title: str) -> Column:
    return NAME.but(title=title, put=None)


WEAPONS = Copies(
    "weapons",
    "Weapons",
    [_name("Weapons"), Column("Dice", attrgetter("body.item.damage"), kind="dice"), _IN_USE],
    "Fights with bare hands.",
    "weapon",
    [NAME, Column("Dice", attrgetter("body.damage"), kind="dice"), body_column(Weapon, "kind")],
    "Add a weapon from the armoury",
    _carry("weapons"),
)
ARMOUR = Copies(
    "armour",
    "Armour",
    [
        _name("Armour and shield"),
        Column("Hits", attrgetter("body.item.hits"), kind="number"),
        _IN_USE,
    ],
    "Wears no armour.",
    "armour",
    [NAME, body_column(Armour, "hits"), body_column(Armour, "kind")],
    "Add armour or a shield",
    _carry("armour"),
)
