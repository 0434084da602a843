"""One combatant's turn: its guard, its move, and its action."""

from collections.abc import Iterable
from typing import Any, Literal

from roundkeeper_rules.effects import hindrance
from roundkeeper_rules.events import Acted
from roundkeeper_rules.fight import Fight
from roundkeeper_rules.ruleset import Play, Ruleset
from roundkeeper_rules.step import Step
from roundkeeper_rules.targeting import front_rank
from roundkeeper_rules.tnb.attacks import attack, close_round
from roundkeeper_rules.tnb.checks import MOVE_PENALTY, check_on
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
        if self.standing:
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


def take_turns(step: Step[TnbCombatant], queue: tuple[str, ...], options: Options) -> None:
    """Each on its standing orders, to the end of the round."""
    everyone = step.combatants
    for who in queue:
        if everyone[who].status == "fighting":
            falls = step.falls
            _take_turn(step, who, everyone[who].orders, options)
            if step.falls != falls and step.decided:
                return
    close_round(step, options)


def _take_turn(step: Step[TnbCombatant], who: str, order: TnbOrder, options: Options) -> None:
    actor = step[who]
    if actor.guard:
        actor = step.change(who, guard=0)
    if actor.effects and hindrance(actor.effects):
        step.tell(Acted(who=who, deed="cannot act"))
        return
    if order.action == "flee":
        step.set_status(who, "fled")
        return
    if (guarding := guard(order)) or actor.winded != (order.move > actor.pace):
        actor = step.change(who, guard=guarding, winded=order.move > actor.pace)
    if order.allowed:
        step.tell(Acted(who=who, deed="acts by the GM's leave"))
    if order.move and step.telling:
        step.tell(Acted(who=who, deed=f"moves {order.move} m{_cost_of_move(actor, order)}"))
    if actor.guard:
        step.tell(Acted(who=who, deed=f"has {actor.guard:+} to Defense until its next turn"))
    if order.move and only_moves(actor, order):
        return
    if order.action == "shoot":
        step.use_ammunition(who)
    if order.attacks:
        attack(step, actor, order, targets_of(step.combatants.values(), actor, order), options)
    elif order.check:
        step.tell(check_on(step, actor, "check", order.check).told(order.break_point))
    else:
        step.tell(Acted(who=who, deed="does not attack"))


def only_moves(actor: TnbCombatant, order: TnbOrder) -> bool:
    return order.move > 2 * actor.pace


def _cost_of_move(actor: TnbCombatant, order: TnbOrder) -> str:
    if only_moves(actor, order):
        return ", which takes the whole turn"
    return f", for {MOVE_PENALTY} on its checks this round" if actor.winded else ""


def targets_of(
    everyone: Iterable[Any], attacker: TnbCombatant, order: TnbOrder
) -> list[TnbCombatant]:
    fighting = [c for c in everyone if c.status == "fighting"]
    side = attacker.side
    opponents = [c for c in fighting if c.side != side]
    if order.maneuver == "web":
        return [c for c in opponents if c.id in order.targets] or opponents
    if order.target and (
        named := [c for c in (fighting if order.allowed else opponents) if c.id == order.target]
    ):
        return named
    front = front_rank(opponents)
    return [
        front[[c.id for c in fighting if c.side == attacker.side].index(attacker.id) % len(front)]
    ]
