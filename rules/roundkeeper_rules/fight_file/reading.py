"""From the bytes of a fight file to a fight at its start and its rounds."""

import json
from typing import Annotated, Any

from pydantic import Discriminator, StrictInt, Tag

from roundkeeper_rules.engine import AnyRuling, start
from roundkeeper_rules.fight import Edition, Fight, Settings
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.values import Count, Flag, Name, Positive, Refusal, Value, Whole, about

FORMAT = 1
MOST_BYTES = 20 * 1024 * 1024


class Called(Value):
    """A whole roll, typed as a total, in place of its faces."""

    total: Whole
    sixes: Count = 0
    allowed: Flag = False
    """Whether the GM took it although the dice cannot show it."""


Listed = Annotated[
    Annotated[StrictInt, Tag("face")] | Annotated[Called, Tag("called")],
    Discriminator(lambda item: "called" if isinstance(item, dict | Called) else "face"),
]
DiceLists = dict[Name, dict[str, list[Listed]]]


class FileRuling(Value):
    ruling: AnyRuling
    after: Count = 0
    """How many steps of the round come before it. Initiative and each turn are one step."""
    dice: DiceLists = {}


class FileRound(Value):
    orders: dict[Name, dict[str, Any]] = {}
    dice: DiceLists = {}
    shares: dict[str, Any] = {}
    spite_shares: dict[str, Any] = {}
    splits: dict[str, Any] = {}
    allocations: dict[str, Any] = {}
    rulings: tuple[FileRuling, ...] = ()
    stop_after: Positive | None = None


class FightFile(Value):
    format: Positive
    ruleset: Name
    edition: Edition = "5.5"
    options: dict[str, Any] = {}
    combatants: list[Any]
    rounds: list[Any] = []
    afterwards: tuple[FileRuling, ...] = ()

    def opening(self) -> Fight:
        settings = Settings(ruleset=self.ruleset, edition=self.edition, options=self.options)
        kind = ruleset_of(settings).combatant_type
        combatants = []
        for number, keys in enumerate(self.combatants, 1):
            name = keys.get("name") if isinstance(keys, dict) else None
            with about(name if isinstance(name, str) and name.strip() else f"combatant {number}"):
                combatants.append(kind.from_file(keys))
        return start(settings, combatants)


def read_fight_file(content: bytes) -> FightFile:
    if len(content) > MOST_BYTES:
        raise Refusal("the file is over the limit of 20 MB")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"{place}: not valid JSON ({error.msg})") from None
    except UnicodeDecodeError:
        raise Refusal("not JSON text: save it as UTF-8") from None
    except (RecursionError, ValueError):
        raise Refusal(
            "not a fight file: it is nested too deeply, or a number is too long"
        ) from None
    if not isinstance(data, dict):
        raise Refusal("not a fight file: it must be one JSON object")
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise Refusal(f"format {version} needs a newer Roundkeeper: this one reads format {FORMAT}")
    return FightFile.checked(data)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if key in keys:
            raise Refusal(f'the key "{key}" is given twice')
        keys[key] = value
    return keys
