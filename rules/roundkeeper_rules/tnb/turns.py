"""One combatant's turn."""

from typing import Literal

from roundkeeper_rules.events import Acted
from roundkeeper_rules.fight import Fight
from roundkeeper_rules.ruleset import Play, Ruleset
from roundkeeper_rules.step import Step, default_targets
from roundkeeper_rules.tnb.attacks import attack
from roundkeeper_rules.tnb.combatants import TnbCombatant, TnbOrder
from roundkeeper_rules.values import Name, Refusal, about


class Turn(Play):
    kind: Literal["turn"] = "turn"
    standing: dict[Name, TnbOrder] = {}
    orders: dict[Name, TnbOrder] = {}

    def play(self, step: Step[TnbCombatant], ruleset: Ruleset) -> None:
        fight, who = step.before, step.before.up_next
        if who is None:
            raise Refusal("it is nobody's turn")
        self.give_standing_orders(step, ruleset)
        order: TnbOrder = self.order_of(step[who])
        if who in self.orders:
            with about(step[who].name):
                ruleset.check_order(fight, step[who], order, standing=False)
        step.changes["queue"] = fight.queue[fight.queue.index(who) + 1 :]

        if order.action == "flee":
            step.set_status(who, "fled")
        elif order.action == "wait":
            step.tell(Acted(who=who, deed="does not attack"))
        else:
            targets = targets_of(fight, step[who], order)
            attack(step, step[who], order, targets, ruleset.options(fight.settings))


def targets_of(fight: Fight, attacker: TnbCombatant, order: TnbOrder) -> list[TnbCombatant]:
    opponents: list[TnbCombatant] = fight.opponents(attacker)
    if named := [c for c in opponents if c.id == order.target]:
        return named
    return [fight[default_targets([c for c in fight.combatants if c.fighting])[attacker.id]]]
