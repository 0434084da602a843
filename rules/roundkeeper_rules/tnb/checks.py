"""Checks: 2d6 and a rating against a Break Point."""

from roundkeeper_rules.dice import Roll, RollKind
from roundkeeper_rules.events import Rolled
from roundkeeper_rules.step import Step
from roundkeeper_rules.tnb.combatants import PERILS, TnbCombatant
from roundkeeper_rules.values import Figure, Term

MOVE_PENALTY = -3

_DICE: dict[RollKind, int] = {"plain": 2, "doubled": 1, "extremes": 3}


def bonus(combatant: TnbCombatant, skill: str) -> Figure:
    """All that is added to a check on this skill or Peril."""
    figure = Figure(skill, (Term(skill, combatant.rating(skill)),))
    if skill == "Defense":
        return figure.plus("modifier", combatant.guard)
    if combatant.winded and skill not in PERILS:
        return figure.plus("moving", MOVE_PENALTY)
    return figure


def roll_check(
    step: Step[TnbCombatant], who: str, label: str, adds: Figure, kind: RollKind = "plain"
) -> Rolled:
    """The check as an event that is not yet told, since its Break Point may still be unknown."""
    roll = Roll(who, label, _DICE[kind], kind, adds=adds.value)
    answer = step.ask(roll)
    total = answer.total + roll.adds
    return Rolled(roll=roll, answer=answer, purpose=adds.label, terms=adds.terms, total=total)


def against(check: Rolled, break_point: int) -> Rolled:
    balance = check.total - break_point
    return check.but(needed=break_point, passed=balance >= 0, balance=balance)
