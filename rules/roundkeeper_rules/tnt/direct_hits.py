"""Shots and spells. They go to one target, and work alike in all five rulesets."""

from typing import NamedTuple

from roundkeeper_rules.dice import Roll
from roundkeeper_rules.effects import dice_times, with_effects
from roundkeeper_rules.events import Acted
from roundkeeper_rules.fight import Edition, remembered
from roundkeeper_rules.tnt import figures
from roundkeeper_rules.tnt.combatants import Spell, TntCombatant, TntOrder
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


@remembered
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
    dice = with_effects(dice, combatant.effects, "dice").at_least(0)
    return dice, adds.plus("missile", combatant.missile.adds)


def shoot(field: Field, plan: Plan, rolled_on_a_miss: bool = False) -> DirectHit | None:
    who = plan.combatant.id
    field.step.use_ammunition(who)
    save = shot_save(plan.combatant, plan.order, field.options, field.step.before.settings.edition)
    landed = make_saving_roll(field.step, who, save, "to shoot", plan.target.id)
    if not (landed or rolled_on_a_miss):
        return None
    dice, adds = shot_damage(plan.combatant, field.options)
    times = dice_times(plan.combatant.effects)
    roll = Roll(who, "weapon", dice.value, adds=adds.value, times=times)
    damage, _ = field.step.roll_total(roll, adds, "for the shot")
    return DirectHit(Term("shot", damage), landed, armour_counts=True)


def _casting_works(field: Field, plan: Plan) -> bool:
    """The cost is paid either way."""
    caster, spell, options = plan.combatant, plan.order.spell, field.options
    deed = f"casts {spell.name or 'a spell'}"
    if caster.attributes is None:
        deed = f"uses {spell.name or 'a special attack'}"
    elif cost := plan.order.cost:
        field.pay(caster, options.spell_fuel, cost)
        if field.step.telling:
            field.step.change(caster.id, spell_ap=caster.spell_ap + cost)
        deed = f"spends {cost} {options.spell_fuel} and {deed}"
    if field.step.telling:
        target = None if plan.target.id == caster.id else plan.target.id
        field.step.tell(Acted(who=caster.id, deed=f"{deed} on" if target else deed, target=target))
    if options.casting_roll and caster.attributes:
        save = on_attribute(caster, "INT", spell.level, options)
        if not make_saving_roll(field.step, caster.id, save, "to cast"):
            return False
    if effect := spell.effect:
        attribute = effect.attribute or (
            plan.order.attribute if effect.changes_an_attribute else ""
        )
        waiting = spell.harms or plan.target.side != caster.side
        field.step.add_effect(plan.target.id, effect.but(attribute=attribute, waiting=waiting))
    return True


def cast_harmless(field: Field, plan: Plan) -> int:
    """A spell that does no damage. Returns the points that it will heal."""
    return plan.order.points if _casting_works(field, plan) and plan.order.spell.heals else 0


def spell_damage(caster: TntCombatant, spell: Spell, options: Options) -> tuple[int, Figure]:
    """The dice, which most spells lack, and the adds."""
    if spell.dice:
        adds = figures.personal_adds(caster, options).plus("spell", spell.dice.adds)
        return spell.dice.number, adds
    if spell.damage is None:
        return 0, Figure("Spell", (Term("INT", figures.current(caster, "INT")),))
    return 0, Figure("Spell", (Term("damage", spell.damage),))


def cast(field: Field, plan: Plan) -> DirectHit | None:
    caster, spell = plan.combatant, plan.order.spell
    if not _casting_works(field, plan):
        return None
    dice, adds = spell_damage(caster, spell, field.options)
    damage = adds.value
    if spell.dice:
        roll = Roll(caster.id, "spell", dice, adds=adds.value)
        damage, _ = field.step.roll_total(roll, adds, "for the spell")
    return DirectHit(Term("spell", max(0, damage)), True, field.options.armour_stops_spells)
