"""The step being prepared: its command, and every answer so far, so nothing is rolled twice."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any, Literal, NamedTuple

from roundkeeper_rules.dice import Answer, Roll, roll_at_random
from roundkeeper_rules.engine import AnyPlay, apply
from roundkeeper_rules.events import Event
from roundkeeper_rules.fight import Fight
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.ruleset import Command
from roundkeeper_rules.step import Outcome
from roundkeeper_rules.values import Refusal, Value


class Answered(NamedTuple):
    """An answer, and the roll that it fits."""

    who: str
    label: str
    shape: str
    turn: int
    """Which of this combatant's rolls with this label and shape, from 0."""
    answer: Answer


class Draft(Value):
    play: AnyPlay
    stage: Literal["declare", "review"] = "declare"
    answers: tuple[Answered, ...] = ()
    revealed: bool = False
    """Whether the players have made any blind divisions, and may see the rest."""


class Record(NamedTuple):
    """One step, and the fight after it."""

    command: Command | None
    answers: tuple[Answered, ...]
    events: tuple[Event, ...]
    fight: Fight


class Attempt(NamedTuple):
    outcome: Outcome
    used: tuple[Answered, ...]
    answers: tuple[Answered, ...]
    """All that were known, and all that were rolled."""


def fresh_draft(fight: Fight, orders: dict[str, Any] | None = None) -> Draft:
    play = ruleset_of(fight.settings).next_play(fight)
    return Draft.checked({"play": play.but(orders=orders or {})})


def attempt(
    fight: Fight, command: Command, answers: tuple[Answered, ...], random: Random
) -> Attempt:
    """Run the step on the answers so far, rolling any that are missing."""
    known = {answered[:4]: answered for answered in answers}
    asked: Counter[tuple[str, str, str]] = Counter()
    used = []

    def source(roll: Roll) -> Answer:
        kind = (roll.who, roll.label, roll.shape)
        key = (*kind, asked[kind])
        asked[kind] += 1
        if key not in known:
            known[key] = Answered(*key, roll_at_random(roll, random))
        used.append(known[key])
        return known[key].answer

    outcome = apply(fight, command, source)
    return Attempt(outcome, tuple(used), tuple(known.values()))


def rolled(fight: Fight, draft: Draft, random: Random) -> Draft:
    """The draft with all its dice, ready for review."""
    try:
        made = attempt(fight, draft.play, draft.answers, random)
    except Refusal:
        if draft.play == draft.play.undivided():
            raise
        return rolled(fight, draft.but(play=draft.play.undivided()), random)
    return draft.but(stage="review", answers=made.answers)


def carried_over(fight: Fight, draft: Draft, random: Random) -> Draft:
    """The draft after a ruling: orders and dice are kept wherever they still fit."""
    if draft.stage == "review":
        with suppress(Refusal):
            return rolled(fight, draft, random)
    return draft.but(stage="declare", play=draft.play.undivided())
