"""One combatant's turn: its guard, its move, and its action."""

from typing import Any, Literal

from roundkeeper_rules.effects import hindrance
from roundkeeper_rules.events import Acted
from roundkeeper_rules.fight import Fight
from roundkeeper_rules.ruleset import Play, Ruleset
from roundkeeper_rules.step import Step, default_targets
from roundkeeper_rules.tnb.attacks import attack, close_round
from roundkeeper_rules.tnb.checks import MOVE_PENALTY, bonus, judged, roll_check
from roundkeeper_rules.tnb.combatants import Options, TnbCombatant, TnbOrder
from roundkeeper_rules.tnb.maneuvers import guard
from roundkeeper_rules.values import Name, Refusal, about


class Turn(Play):
    kind: Literal["turn"] = "turn"
    standing: dict[Name, TnbOrder] = {}
    orders: dict[Name, TnbOrder] = {}

    def title(self, fight: Fight) -> str:
        return f"Round {fight.round}"

    def undo_label(self, fight: Fight) -> str:
        return f"the turn of {fight[fight.up_next or ''].name}"

    def orders_left(self, fight: Fight) -> dict[str, Any]:
        return {who: order for who, order in self.orders.items() if who != fight.up_next}

    def play(self, step: Step[TnbCombatant], ruleset: Ruleset) -> None:
        fight, who = step.before, step.before.up_next
        if who is None:
            raise Refusal("it is nobody's turn")
        self.give_standing_orders(step, ruleset)
        order: TnbOrder = self.order_of(step[who])
        if who in self.orders:
            with about(step[who].name):
                ruleset.vet_order(fight, step[who], order, standing=False)
        options = ruleset.options(fight.settings)
        _take_turn(step, who, order, options)
        queue = step.changes["queue"] = fight.queue[fight.queue.index(who) + 1 :]
        if not step.decided and not any(step[later].fighting for later in queue):
            close_round(step, options)


def _take_turn(step: Step[TnbCombatant], who: str, order: TnbOrder, options: Options) -> None:
    actor = step.change(who, guard=0)
    if hindrance(actor.effects):
        step.tell(Acted(who=who, deed="cannot act"))
        return
    if order.action == "flee":
        step.set_status(who, "fled")
        return
    actor = step.change(who, guard=guard(order), winded=order.move > actor.pace)
    if order.allowed:
        step.tell(Acted(who=who, deed="acts by the GM's leave"))
    if order.move:
        step.tell(Acted(who=who, deed=f"moves {order.move} m{_cost_of_move(actor, order)}"))
    if actor.guard:
        step.tell(Acted(who=who, deed=f"has {actor.guard:+} to Defense until its next turn"))
    if only_moves(actor, order):
        return
    if order.action == "shoot":
        step.use_ammunition(who)
    if order.attacks:
        attack(step, actor, order, targets_of(step.before, actor, order), options)
    elif order.check:
        check = roll_check(step, who, "check", bonus(actor, order.check))
        step.tell(check if order.break_point is None else judged(check, order.break_point))
    else:
        step.tell(Acted(who=who, deed="does not attack"))


def only_moves(actor: TnbCombatant, order: TnbOrder) -> bool:
    return order.move > 2 * actor.pace


def _cost_of_move(actor: TnbCombatant, order: TnbOrder) -> str:
    if only_moves(actor, order):
        return ", which takes the whole turn"
    return f", for {MOVE_PENALTY} on its checks this round" if actor.winded else ""


def targets_of(fight: Fight, attacker: TnbCombatant, order: TnbOrder) -> list[TnbCombatant]:
    opponents: list[TnbCombatant] = fight.opponents(attacker)
    if order.maneuver == "web":
        return [c for c in opponents if c.id in order.targets] or opponents
    nameable = [c for c in fight.combatants if c.fighting] if order.allowed else opponents
    if named := [fight[c.id] for c in nameable if c.id == order.target]:
        return named
    return [fight[default_targets([c for c in fight.combatants if c.fighting])[attacker.id]]]
