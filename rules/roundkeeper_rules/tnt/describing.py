"""The orders and figures that all five rulesets share, described for a window."""

from roundkeeper_rules.controls import Control, Reading, choices, reading, target_control
from roundkeeper_rules.dice import Dice
from roundkeeper_rules.fight import Fight
from roundkeeper_rules.tnt import figures
from roundkeeper_rules.tnt.combatants import TntCombatant, TntOrder
from roundkeeper_rules.tnt.editions import Options
from roundkeeper_rules.tnt.field import Plan


def order_controls(
    fight: Fight, combatant: TntCombatant, order: TntOrder, attack_has_target: bool
) -> list[Control]:
    actions = {"attack": "Attack", "wait": "Wait, or do something else"}
    controls = [Control("action", "Action", "choice", choices=choices(actions))]
    if order.action == "attack" and attack_has_target:
        controls.append(target_control(fight.opponents(combatant)))
    return controls


def readings(plan: Plan, options: Options) -> list[Reading]:
    dice = figures.melee_dice(plan.combatant, options)
    adds = figures.melee_adds(plan.combatant, options, plan.order.berserk)
    shown = [Reading(str(Dice(dice.value, adds.value)), (dice, adds))]
    protection = figures.protection(plan.combatant, options)
    return [*shown, reading(protection)] if protection.value else shown


def intent(plan: Plan, given: TntOrder, attack_has_target: bool) -> str:
    if plan.order.action == "wait":
        return "Waits"
    return f"Attacks {plan.target.name}" if attack_has_target else "Attacks"
