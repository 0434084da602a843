"""Shots and spells. They go to one target, and work alike in all five rulesets."""

from typing import NamedTuple

from roundkeeper_rules.dice import Roll
from roundkeeper_rules.events import Acted
from roundkeeper_rules.fight import Edition
from roundkeeper_rules.tnt import figures
from roundkeeper_rules.tnt.combatants import TntCombatant, TntOrder
from roundkeeper_rules.tnt.editions import Options
from roundkeeper_rules.tnt.field import Field, Plan
from roundkeeper_rules.tnt.ranges import shot_level
from roundkeeper_rules.tnt.saving_rolls import SavingRoll, make_saving_roll, on_attribute
from roundkeeper_rules.values import Figure, Term


class DirectHit(NamedTuple):
    damage: Term
    landed: bool
    armour_counts: bool


def shot_save(
    combatant: TntCombatant, order: TntOrder, options: Options, edition: Edition
) -> SavingRoll:
    return on_attribute(combatant, "DEX", shot_level(order, edition), options)


def shot_damage(combatant: TntCombatant, options: Options) -> tuple[Figure, Figure]:
    """The dice and the adds."""
    adds = figures.personal_adds(combatant, options)
    if combatant.missile is None:
        return figures.melee_dice(combatant, options), adds
    if options.missile_adds:
        adds = adds.plus(
            "DEX again", figures.attribute_adds(figures.current(combatant, "DEX"), options)
        )
    dice = Figure("Dice", (Term("missile", combatant.missile.number),))
    return dice, adds.plus("missile", combatant.missile.adds)


def shoot(field: Field, plan: Plan, rolled_on_a_miss: bool = False) -> DirectHit | None:
    who = plan.combatant.id
    save = shot_save(plan.combatant, plan.order, field.options, field.step.before.settings.edition)
    landed = make_saving_roll(field.step, who, save, "to shoot", plan.target.id)
    if not (landed or rolled_on_a_miss):
        return None
    dice, adds = shot_damage(plan.combatant, field.options)
    blow = field.roll(Roll(who, "weapon", dice.value, adds=adds.value), adds, "for the shot")
    return DirectHit(Term("shot", blow.total), landed, armour_counts=True)


def cast(field: Field, plan: Plan) -> DirectHit | None:
    caster, spell, options = plan.combatant, plan.order.spell, field.options
    deed = f"casts {spell.name or 'a spell'}"
    if caster.attributes is None:
        deed = f"uses {spell.name or 'a special attack'}"
    elif spell.cost:
        field.pay(caster, options.spell_fuel, spell.cost)
        field.step.change(caster.id, spell_ap=caster.spell_ap + spell.cost)
        deed = f"spends {spell.cost} {options.spell_fuel} and {deed}"
    field.step.tell(Acted(who=caster.id, deed=f"{deed} on", target=plan.target.id))
    if options.casting_roll and caster.attributes:
        save = on_attribute(caster, "INT", spell.level, options)
        if not make_saving_roll(field.step, caster.id, save, "to cast"):
            return None
    if not spell.harms:
        return None
    damage = figures.current(caster, "INT") if spell.damage is None else spell.damage
    return DirectHit(Term("spell", damage), True, options.armour_stops_spells)
