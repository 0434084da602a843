"""An attack: the check, each target's Defense, the damage, and Endure."""

from roundkeeper_rules.dice import Roll
from roundkeeper_rules.effects import active, dice_times, with_effects
from roundkeeper_rules.lingering import land_effects
from roundkeeper_rules.step import Step
from roundkeeper_rules.tnb.checks import bonus, judged, roll_check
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
            judged(check, break_point).but(purpose=f"{check.purpose} against", target=target.id)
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
    dice = max(0, 1 + sum(effect.dice for effect in active(attacker.effects)))
    times = dice_times(attacker.effects)
    roll = Roll(attacker.id, "damage", dice, adds=adds.value, times=times, follows=True)
    damage = Term("damage", step.roll_total(roll, adds, "for damage").total)
    armour, before = Term("armour", armor_value(target).value), step[target.id].health
    step.harm(target.id, [damage], [armour], by=attacker.id)
    if step[target.id].health < before:
        take_stock(step, target.id, options)


def armor_value(combatant: TnbCombatant) -> Figure:
    worn = Figure("Armor", (Term("Armor Value", combatant.armour),))
    return with_effects(worn, combatant.effects, "protection").at_least(0)


def take_stock(step: Step[TnbCombatant], who: str, options: Options) -> None:
    """After a wound: still fighting, down or dead."""
    wounded = step[who]
    if wounded.health > 0 or wounded.status == "dead":
        return
    survives = wounded.role == "major"
    if survives and wounded.health < 0:
        check = roll_check(step, who, "endure", bonus(wounded, "Endure"))
        check = judged(check, options.endure_base - wounded.health)
        step.tell(check)
        survives = bool(check.passed)
    step.set_status(who, "down" if survives else "dead")


def close_round(step: Step[TnbCombatant], options: Options) -> None:
    step.changes["queue"] = ()
    for who in land_effects(step):
        take_stock(step, who, options)
    for winded in [c for c in step.combatants.values() if c.winded]:
        step.change(winded.id, winded=False)
