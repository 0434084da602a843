"""What a file turns out to hold: tables, stat blocks, or finished entries."""

import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from roundkeeper_db.campaign import Campaign
from roundkeeper_db.chronicle import points_by_character
from roundkeeper_db.entries import Entry
from roundkeeper_db.exchange import grids
from roundkeeper_db.exchange.entries import Builder, Found
from roundkeeper_db.exchange.fields import KINDS, match
from roundkeeper_db.exchange.grids import MOST_ROWS, Progress, Rows
from roundkeeper_db.storage import copy_file, explained, is_database, schema_of
from roundkeeper_rules.games import GAMES
from roundkeeper_rules.values import Count, Name, Positive, Refusal, Value, about

FORMAT = 1
COPIED = (*KINDS.values(), "effect", "maneuver", "kindred", "encounter", "room", "adventure")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")


class Source(NamedTuple):
    """One of these is filled."""

    sheets: dict[str, Rows] = {}
    text: str = ""
    found: list[Found] = []


class OwnFile(Value):
    format: Positive
    game: Name
    kind: Name
    entries: list[dict[str, Any]]


class _Beside(Value):
    tags: tuple[str, ...] = ()
    ap: int = 0
    count: Count | None = None


def open_source(campaign: Campaign, path: Path, progress: Progress) -> Source:
    with explained("it cannot be read"):
        if is_database(path):
            return Source(found=_other_campaign(campaign, path))
    content, game = grids.content_of(path), campaign.game.id
    if grids.is_workbook(content):
        return Source(sheets=grids.workbook(content, progress))
    text = grids.decoded(content)
    if not text.strip():
        raise Refusal("it is empty")
    if path.suffix.lower() == ".json":
        return _json(campaign, text, progress)
    is_table = path.suffix.lower() in _TABLE_SUFFIXES
    try:
        rows = grids.delimited(text, lambda top: match(game, top).worth)
    except Refusal:
        if is_table or text.count("\n") > MOST_ROWS:
            raise
        return Source(text=text)
    # A spreadsheet's "Unicode text" is a table, though it is called .txt.
    matching = match(game, rows)
    tabular = (
        matching.is_whole
        and ("\t" in text or "|" not in text)
        and not any(map(str.isdigit, "".join(rows[matching.header])))
    )
    return Source(sheets={"": rows}) if is_table or tabular else Source(text=text)


def _json(campaign: Campaign, text: str, progress: Progress) -> Source:
    try:
        data = json.loads(text)
        json.dumps(data, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise Refusal("it has a \\u escape that is no character") from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("it is nested too deeply, or a number is too long") from None
    if isinstance(data, list) and data and all(isinstance(each, dict) for each in data):
        return Source(sheets={"": _as_rows(data)})
    if not isinstance(data, dict) or "entries" not in data:
        raise Refusal("it is not a file that Roundkeeper exported")
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise Refusal(f"format {version} needs a newer Roundkeeper")
    file = OwnFile.checked(data)
    _check_game(campaign, file.game)
    if KINDS.get(file.kind) not in campaign.bodies:
        raise Refusal(f'kind: there are no "{file.kind}" in {campaign.game.name}')
    if len(file.entries) > MOST_ROWS:
        raise grids.too_many_rows()
    builder, found = Builder(campaign), []
    for number, keys in enumerate(file.entries, 1):
        progress(number, len(file.entries))
        with about(f"entry {number}"):
            beside = _Beside.checked(
                {key: keys.pop(key) for key in _Beside.model_fields if key in keys}
            )
            name = keys.pop("name", "")
            body = campaign.bodies[KINDS[file.kind]].checked(keys).model_dump(mode="json")
            found.append(
                builder.entry(KINDS[file.kind], body | dict(beside) | {"name": name}, verbatim=True)
            )
    return Source(found=found)


def _as_rows(objects: list[dict[str, Any]]) -> Rows:
    """A plain list of objects, such as a dry run prints."""
    flat = []
    for each in objects:
        inner = (
            each.pop(key) for key in ("attributes", "skills") if isinstance(each.get(key), dict)
        )
        flat.append({k: v for part in [*inner, each] for k, v in part.items()})
    titles = list(dict.fromkeys(key for each in flat for key in each))[:256]

    def text(key: str, value: Any) -> str:
        if key == "tags" and isinstance(value, list):
            return ", ".join(map(str, value))
        return "" if value is None else value if isinstance(value, str) else json.dumps(value)

    return [titles, *([text(key, each.get(key)) for key in titles] for each in flat)]


def _check_game(campaign: Campaign, game: str) -> None:
    if game != campaign.game.id:
        other = GAMES[game].name if game in GAMES else game
        raise Refusal(f"it is for {other}, and this campaign is for {campaign.game.name}")


def _other_campaign(campaign: Campaign, path: Path) -> list[Found]:
    """Read from a copy, so that the other file is not even upgraded."""
    schema_of(path)
    with TemporaryDirectory() as folder:
        copy_file(path, copy := Path(folder) / path.name)
        with closing(Campaign.open(copy, writing=False)) as other:
            _check_game(campaign, other.game.id)
            points = points_by_character(other)
            entries: list[Entry[Any]] = [
                e for kind in COPIED if kind in other.bodies for e in other.entries(kind)
            ]
    return [Found(entry, points=points[entry.id]) for entry in entries]
