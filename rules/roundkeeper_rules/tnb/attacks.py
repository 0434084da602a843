"""An attack: the check, each target's Defense, the damage, and Endure."""

from roundkeeper_rules.dice import Roll
from roundkeeper_rules.events import Rolled
from roundkeeper_rules.fight import Status
from roundkeeper_rules.step import Step
from roundkeeper_rules.tnb.checks import against, bonus, roll_check
from roundkeeper_rules.tnb.combatants import Options, TnbCombatant, TnbOrder
from roundkeeper_rules.tnb.maneuvers import attack_bonus, attack_dice, contest, damage_bonus
from roundkeeper_rules.values import Figure, Term


def attack(
    step: Step[TnbCombatant],
    attacker: TnbCombatant,
    order: TnbOrder,
    targets: list[TnbCombatant],
    options: Options,
) -> None:
    edge = contest(step, attacker, order, targets[0])
    adds = attack_bonus(attacker, order, len(targets)).plus(*edge)
    check = roll_check(step, attacker.id, "attack", adds, attack_dice(order, options))
    for target in targets:
        break_point = order.break_point
        if break_point is None:
            defense = roll_check(step, target.id, "defense", bonus(target, "Defense"))
            step.tell(defense)
            break_point = defense.total
        step.tell(
            against(check, break_point).but(purpose=f"{check.purpose} against", target=target.id)
        )
        if check.total >= break_point:
            adds = damage_bonus(attacker, order).plus("Balance", check.total - break_point)
            _wound(step, attacker, target, adds, options)


def _wound(
    step: Step[TnbCombatant],
    attacker: TnbCombatant,
    target: TnbCombatant,
    adds: Figure,
    options: Options,
) -> None:
    roll = Roll(attacker.id, "damage", 1, adds=adds.value)
    answer = step.ask(roll)
    total = max(0, answer.total + roll.adds)
    step.tell(Rolled(roll=roll, answer=answer, purpose="for damage", terms=adds.terms, total=total))
    step.harm(target.id, [Term("damage", total)], [Term("armour", target.armour)], by=attacker.id)
    take_stock(step, target.id, options)


def status_at(combatant: TnbCombatant) -> Status:
    """Before any Endure check."""
    if combatant.health > 0:
        return "fighting"
    return "down" if combatant.role == "major" else "dead"


def take_stock(step: Step[TnbCombatant], who: str, options: Options) -> None:
    """After a wound: still fighting, down or dead."""
    wounded = step[who]
    status = status_at(wounded)
    if status == "down" and wounded.health < 0:
        check = roll_check(step, who, "endure", bonus(wounded, "Endure"))
        check = against(check, options.endure_base - wounded.health)
        step.tell(check)
        status = "down" if check.passed else "dead"
    step.set_status(who, status)
