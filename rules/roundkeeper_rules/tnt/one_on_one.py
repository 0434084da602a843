"""What the four rulesets other than Standard share: each blow goes to one target, on its own."""

from abc import abstractmethod

from roundkeeper_rules.controls import Control
from roundkeeper_rules.tnt.direct_hits import cast, shoot
from roundkeeper_rules.tnt.field import Field, Plan
from roundkeeper_rules.tnt.round import TntRuleset
from roundkeeper_rules.values import Term

DAMAGE_SCALE = Control(
    "damage_percent",
    "Damage scale",
    "number",
    "At 100%, Percentile and Saving roll fights can end in one blow. This scales attacks "
    "and shots.",
    house=True,
    maximum=1000,
    unit="%",
    warns=True,
)


class OneOnOne(TntRuleset):
    @abstractmethod
    def attack(self, field: Field, attackers: list[Plan]) -> None: ...

    def settle(self, field: Field) -> None:
        attackers = [plan for plan in field.plans if plan.order.action == "attack"]
        for plan in attackers:
            if plan.order.berserk:
                field.rage(plan)
        self.attack(field, attackers)
        for plan in field.plans if len(attackers) < len(field.plans) else ():
            if plan.order.action == "shoot" and (shot := shoot(field, plan)):
                self.strike(field, plan, shot.damage)
            elif plan.order.action == "cast" and (spell := cast(field, plan)):
                armour = [field.armour_of(plan.target)] if spell.armour_counts else []
                field.step.harm(plan.target.id, [spell.damage], armour, by=plan.combatant.id)

    def strike(self, field: Field, plan: Plan, damage: Term) -> None:
        """An attack or a shot lands: scaled, if this ruleset has a scale, then less protection."""
        if field.options.damage_percent != 100 and DAMAGE_SCALE in self.option_controls:
            damage = damage._replace(value=damage.value * field.options.damage_percent // 100)
        armour = [field.armour_of(plan.target)]
        field.step.harm(plan.target.id, [damage], armour, by=plan.combatant.id)
