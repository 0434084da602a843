"""What a new campaign starts with: the armoury, or the whole sample."""

import csv
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from roundkeeper_db.campaign import Campaign
from roundkeeper_db.entries import Entry, Preferences, bodies_of
from roundkeeper_resources import ROOT
from roundkeeper_rules.games import GAMES, Game

_TABLES = {"tnt": {"weapon": "weapons.csv", "armour": "armour.csv"}}
# The lists of a character that hold copies of entries, and the kind that each holds.
_CARRIED = {"weapons": "weapon", "armour": "armour"}


def new_campaign(
    path: Path, game_id: str = "tnt", sample: bool = False, name: str = ""
) -> Campaign:
    game = GAMES[game_id]
    entries = list(_standard_entries(game))
    if sample:
        book = tomllib.loads((ROOT / "samples" / f"{game.id}.toml").read_text(encoding="utf-8"))
        name = name or book["name"]
        _add_sample(game, book, entries)
    own = Entry("campaign", name or path.stem, Preferences(game=game.id, settings=game.settings))
    return Campaign.create(path, [own, *entries])


def _standard_entries(game: Game) -> Iterator[Entry[Any]]:
    for kind, file in _TABLES[game.id].items():
        with (ROOT / "tables" / file).open(encoding="utf-8", newline="") as table:
            for row in csv.DictReader(table):
                name = row.pop("name")
                cells = {k: int(v) if v.lstrip("-").isdigit() else v for k, v in row.items() if v}
                yield Entry(kind, name, game.bodies[kind].checked(cells))


def _add_sample(game: Game, book: dict[str, Any], entries: list[Entry[Any]]) -> None:
    """The sample refers to other entries by name. Here those become copies and ids."""
    bodies = bodies_of(game)

    def find(kind: str, name: str) -> Entry[Any]:
        return next(entry for entry in entries if (entry.kind, entry.name) == (kind, name))

    def copy(kind: str, key: str, named: str | dict[str, Any]) -> dict[str, Any]:
        keys = {"name": named} if isinstance(named, str) else named
        entry = find(kind, keys["name"])
        return {key: entry.body, "origin": entry.id, **keys}

    for kind in ("character", "monster", "encounter"):
        for keys in book[kind]:
            name, tags = keys.pop("name"), tuple(keys.pop("tags", ()))
            if kind == "character":
                for key in _CARRIED.keys() & keys.keys():
                    keys[key] = [copy(_CARRIED[key], "item", named) for named in keys[key]]
            if kind == "encounter":
                keys["groups"] = [copy("monster", "monster", group) for group in keys["groups"]]
                keys["rear"] = [find("character", who).id for who in keys.get("rear", ())]
            entries.append(Entry(kind, name, bodies[kind].checked(keys), tags))
