"""A spreadsheet's rows as entries. The first bad cell stops it all, and is named."""

import json
import re
from typing import Any

from roundkeeper_db.columns import Column
from roundkeeper_db.exchange.entries import Builder, Found, Keys
from roundkeeper_db.exchange.fields import Field, Matching, fields_of
from roundkeeper_db.exchange.grids import MOST_ROWS, Progress, Rows, too_many_rows, unguarded
from roundkeeper_rules.dice import loose_dice
from roundkeeper_rules.values import Refusal, about

_NOTHING = {"-", "--", "–", "—", "n/a", "none", "nil", "null"}
_FLAGS = {"true": "yes", "y": "yes", "1": "yes", "x": "yes", "false": "no", "n": "no", "0": "no"}
_KINDS = {
    "axe": "hafted",
    "mace": "hafted",
    "hammer": "hafted",
    "club": "hafted",
    "knife": "dagger",
    "sling": "other missile",
    "missile": "other missile",
    "helm": "piece",
    "helmet": "piece",
    "body": "suit",
    "full": "suit",
}
# A default in place of one of these would be a guess.
_NEEDED = {"weapon": ("dice",), "armour": ("hits", "armor_value"), "spell": ("level", "cost")}
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]{1,9})?E\+0?[0-8]", re.IGNORECASE)
_UNIT = re.compile(r"(?<=\d) ?(?:%|yards|yds?|hits?|wu|m)\.?$", re.IGNORECASE)
_GROUPED = re.compile(r"(?<=\d)[ '\u00a0\u202f](?=\d{3}\b)")
_NO_FRACTION = re.compile(r"(?<=\d)[.,]0{1,2}$")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}\b)")


def _value(column: Column, text: str) -> Any:
    match column.kind:
        case "number":
            text = f"{float(text):.10g}" if _SCIENTIFIC.fullmatch(text) else text
            text = _NO_FRACTION.sub("", _GROUPED.sub("", _UNIT.sub("", text))).replace("–", "-")
        case "money":
            if re.fullmatch(r"\d{1,3}\.\d{3}", text):
                raise Refusal(f'"{text}" could be thousands or a fraction. Leave out the point')
            text = _DECIMAL_COMMA.sub(".", _GROUPED.sub("", text))
        case "flag":
            text = _FLAGS.get(text.casefold(), text)
        case "choice" if text.casefold() not in map(str.casefold, column.choices):
            one = text.casefold().removesuffix("s")
            text = _KINDS.get(one, one)
        case "dice":
            return str(_dice(text))
    return column.read(text)


def _dice(text: str) -> Any:
    try:
        return loose_dice(text)
    except ValueError as error:
        raise Refusal(str(error)) from None


def _read_cell(builder: Builder, field: Field, text: str, keys: Keys) -> None:
    column = field.column
    if column is None and text[:1] in "[{":
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            raise Refusal("must be written as an export writes it") from None
    elif column is None:
        value = builder.listed_by_name(field.key, text)
    elif field.key == "dice" and re.search(r"\d\s*[-+−–dD]", text):
        keys["roll"] = _dice(text)
        return
    else:
        value = _value(column, text)
    for outer in field.path[:-1]:
        keys = keys.setdefault(outer, {})
    keys[field.key] = value


def _spread_roll(builder: Builder, kind: str, keys: Keys) -> None:
    """A dice column that holds "3+4" gives the adds too, or else a weapon."""
    roll = keys.pop("roll")
    if kind == "character":
        keys["weapons"] = keys.get("weapons") or [builder.gear("weapons", "Weapon", roll)]
    elif kind == "monster" and "mr" not in keys:
        keys.setdefault("weapon", str(roll))
    elif roll.adds and keys.setdefault("adds", roll.adds) != roll.adds:
        raise Refusal(f"dice: it says {roll}, and the adds say {keys['adds']}")
    else:
        keys["dice"] = roll.number


def entries_in(builder: Builder, rows: Rows, matching: Matching, progress: Progress) -> list[Found]:
    kind, titles = matching.kind, rows[matching.header]
    if "name" not in matching.keys:
        raise Refusal("no column has the names. Its header should say Name")
    if len(rows) - matching.header - 1 > MOST_ROWS:
        raise too_many_rows()
    fields = fields_of(builder.campaign.game.id, kind)
    used = [(n, fields[key]) for n, key in enumerate(matching.keys) if key]
    named = {field.key: titles[n].strip() for n, field in used}
    # Only our own exports have these columns, and their overrides are meant.
    verbatim = not named.keys().isdisjoint({"rated", "lost", "own_skills"})
    found = []
    for number, row in enumerate(rows[matching.header + 1 :], matching.header + 2):
        progress(number, len(rows))
        if row == titles or not any(cell.strip(" -") for cell in row):
            continue
        if _TOTAL.fullmatch(next(cell for cell in row if cell.strip(" -")).strip()):
            continue
        if any(map(str.strip, row[len(titles) :])):
            raise Refusal(
                f"row {number}: it has more cells than the header. Is a separator inside a value?"
            )
        keys: Keys = {}
        for n, field in used:
            text = unguarded(row[n].strip()) if n < len(row) else ""
            if field.column and field.column.kind == "text":
                _read_cell(builder, field, text, keys)
            elif text and text.casefold() not in _NOTHING:
                with about(f'row {number}, column {named[field.key]} ("{text[:30]}")'):
                    _read_cell(builder, field, text, keys)
        try:
            if "roll" in keys:
                _spread_roll(builder, kind, keys)
            if missing := next(
                (k for k in _NEEDED.get(kind, ()) if k in named and k not in keys), None
            ):
                raise Refusal(f"{missing}: is empty")
            found.append(builder.entry(kind, keys, verbatim))
        except Refusal as refusal:
            place, _, cause = str(refusal).partition(": ")
            title = next((named[key] for key in place.split(".") if key in named), place)
            raise Refusal(f"row {number}, column {title}: {cause}") from None
    return found
