"""What an order and its maneuver give to an attack, and take from it."""

from roundkeeper_rules.dice import RollKind
from roundkeeper_rules.effects import with_effects
from roundkeeper_rules.step import Step
from roundkeeper_rules.tnb.checks import bonus, roll_check
from roundkeeper_rules.tnb.combatants import Options, TnbCombatant, TnbOrder
from roundkeeper_rules.values import Figure, Term

NAMES = {
    "two-weapon": "Two weapons",
    "web": "Web of Death",
    "charge": "Charge",
    "feint": "Feint",
}
MELEE_ONLY = ("web", "charge")

# The attacker's skill, and the target's.
_CONTESTS = {"charge": ("Athletics", "Athletics"), "feint": ("Reflexes", "Detection")}


def _modified(figure: Figure, order: TnbOrder, key: str) -> Figure:
    if own := order.own_maneuver:
        figure = figure.plus(own.name, getattr(own, key))
    return figure.plus("modifier", getattr(order, key))


def attack_bonus(attacker: TnbCombatant, order: TnbOrder, targets: int) -> Figure:
    """All but what a charge or a feint will add."""
    figure = bonus(attacker, "Ranged" if order.action == "shoot" else "Melee")
    if order.maneuver == "web":
        figure = figure.plus(NAMES["web"], -targets)
    return _modified(with_effects(figure, attacker.effects, "adds"), order, "attack_mod")


def damage_bonus(attacker: TnbCombatant, order: TnbOrder) -> Figure:
    ranged = attacker.ranged_damage if order.action == "shoot" else None
    weapon = Term("weapon", attacker.damage if ranged is None else ranged)
    return _modified(Figure("Damage", (weapon,)), order, "damage_mod")


def guard(order: TnbOrder) -> int:
    own = order.own_maneuver if order.attacks else None
    return order.defense_mod + (own.defense_mod if own else 0)


def attack_dice(order: TnbOrder, options: Options) -> RollKind:
    if order.maneuver != "two-weapon":
        return "plain"
    return "doubled" if options.weighted_roll == "double" else "extremes"


def contest(
    step: Step[TnbCombatant], attacker: TnbCombatant, order: TnbOrder, target: TnbCombatant
) -> Term:
    """What a charge or a feint adds to the attack, up or down."""
    if order.maneuver not in _CONTESTS:
        return Term("", 0)
    skill, opposing = _CONTESTS[order.maneuver]
    adds = bonus(attacker, skill)
    if order.maneuver == "charge":
        adds = adds.plus("mount", (order.mount + 1) // 2)
    own = roll_check(step, attacker.id, "maneuver", adds)
    opposed = roll_check(step, target.id, "opposed", bonus(target, opposing))
    edge = own.total - opposed.total
    step.tell(opposed)
    step.tell(own.but(purpose=f"{skill} to {order.maneuver}", remark=f"attack {edge:+}"))
    return Term(order.maneuver, edge)
