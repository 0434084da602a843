"""An import: planned first, then stored whole as one undo step."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from roundkeeper_db.campaign import Campaign
from roundkeeper_db.chronicle import awards, points_by_character
from roundkeeper_db.entries import Entry, new_id
from roundkeeper_db.exchange.entries import Builder, Found
from roundkeeper_db.exchange.fields import PLURALS, Matching, match
from roundkeeper_db.exchange.grids import Rows, quietly
from roundkeeper_db.exchange.rows import entries_in
from roundkeeper_db.exchange.sources import open_source
from roundkeeper_db.notebook import NOTEBOOK
from roundkeeper_rules.stat_blocks.reading import read_stat_blocks
from roundkeeper_rules.values import Refusal, about, counted, listed

Policy = Literal["skip", "replace", "both"]


class Plan(NamedTuple):
    adding: list[Found]
    replacing: list[Found]
    skipped: list[Found]

    def __str__(self) -> str:
        parts = (
            f"{len(found):,} {what}"
            for found, what in zip(self, ("new", "replaced", "skipped"), strict=True)
            if found
        )
        return ", ".join(parts) or "nothing to import"


def plan(campaign: Campaign, found: list[Found], policy: Policy) -> Plan:
    """An entry is there if one of its kind has its name. Pages of the notebook always come anew."""
    kinds = {each.entry.kind for each in found} - set(NOTEBOOK)
    there = {(kind, e.name.casefold()): e for kind in kinds for e in campaign.entries(kind)}
    taken = set(there) | {(each.entry.kind, each.entry.name.casefold()) for each in found}
    # One from another campaign keeps its id if it can, so that copies still know their origin.
    ids = {
        each.entry.id: new_id()
        for each in found
        if campaign.has_known(each.entry) or each.entry.kind in NOTEBOOK
    }
    made, numbers = Plan([], [], []), dict.fromkeys(there, 1)
    for each in found:
        entry = each.entry.but(id=ids.get(each.entry.id, each.entry.id))
        key = (entry.kind, entry.name.casefold())
        if entry.kind in NOTEBOOK:
            entry = entry.but(body=entry.body.but(parent=ids.get(entry.body.parent)))
            made.adding.append(
                each._replace(
                    entry=entry.edited(party=None) if entry.kind == "encounter" else entry
                )
            )
        elif key not in there:
            made.adding.append(each._replace(entry=entry))
        elif policy == "skip":
            made.skipped.append(each)
        elif policy == "replace":
            old = there.pop(key)
            # A spreadsheet cannot hold the portrait, so it must not take it away.
            if getattr(old.body, "portrait", "") and not entry.body.portrait:
                entry = entry.edited(portrait=old.body.portrait)
            made.replacing.append(each._replace(entry=entry.but(id=old.id)))
        else:
            while numbers[key] == 1 or (entry.kind, f"{key[1]} {numbers[key]}") in taken:
                numbers[key] += 1
            taken.add((entry.kind, f"{key[1]} {numbers[key]}"))
            made.adding.append(each._replace(entry=entry.but(name=f"{entry.name} {numbers[key]}")))
    return made


def commit(campaign: Campaign, planned: Plan, *more: Entry[Any]) -> None:
    coming, had = [*planned.adding, *planned.replacing], points_by_character(campaign)
    points = {each.entry.id: each.points - had[each.entry.id] for each in coming if each.points}
    entries = [*(each.entry for each in coming), *awards(points, "Brought in"), *more]
    campaign.store(f"the import of {counted(len(coming), 'entry', 'entries')}", entries)


def best_sheet(game: str, sheets: dict[str, Rows], kind: str | None) -> tuple[str, Matching]:
    matched = {title: match(game, rows, kind) for title, rows in sheets.items()}
    if not matched:
        raise Refusal("it has no sheets")
    return max(matched.items(), key=lambda pair: (pair[1].is_whole, bool(kind) and pair[1].worth))


def left_out(rows: Rows, matching: Matching) -> list[str]:
    titles = rows[matching.header] if rows else []
    return [
        title.strip()
        for title, key in zip(titles, matching.keys, strict=False)
        if title.strip() and not key
    ]


def read_file(campaign: Campaign, path: Path, kind: str | None) -> tuple[list[Found], list[str]]:
    """What it holds, read with no questions asked, and what the GM should be told."""
    game, builder, remarks = campaign.game.id, Builder(campaign), []
    with about(str(path)):
        sheets, text, found = open_source(campaign, path, quietly)
        if sheets:
            title, matching = best_sheet(game, sheets, kind)
            if not matching.is_whole and not (kind == "equipment" and "name" in matching.keys):
                what = PLURALS[kind] if kind else "a known kind"
                raise Refusal(
                    f"no row is a header for {what}: it needs Name and a figure, such as "
                    "MR, STR or Dice"
                )
            found = entries_in(builder, sheets[title], matching, quietly)
            if columns := left_out(sheets[title], matching):
                remarks.append(f"Columns left out: {listed(columns)}.")
            if others := [
                name for name, rows in sheets.items() if name != title and any(map(any, rows))
            ]:
                remarks.append(f"Sheets left out: {listed(others)}.")
        elif text:
            if kind not in (None, "monster", "character"):
                raise Refusal(f"no row is a header for {PLURALS[kind]}")
            found = []
            for seen in read_stat_blocks(text, game):
                with about(seen.name):
                    found.append(builder.sighted(seen, kind))
            if not found:
                raise Refusal("no stat block was found in it")
        elif kind and found and not (found := [each for each in found if each.entry.kind == kind]):
            raise Refusal(f"it holds no {PLURALS[kind]}")
    return found, remarks + [
        f"{each.entry.name}: {doubt}" for each in found for doubt in each.doubts
    ]
