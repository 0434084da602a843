"""The scratch pad on which one step is worked out. It never outlives the step."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import cycle
from typing import Any, Generic, NamedTuple, TypeVar

from roundkeeper_rules.dice import Answer, Roll
from roundkeeper_rules.effects import Effect
from roundkeeper_rules.events import Acted, Event, Harmed, Healed, Rolled, StatusChanged
from roundkeeper_rules.fight import SIDES, Combatant, Fight, Side, Status, unknown
from roundkeeper_rules.values import Figure, Term

C = TypeVar("C", bound=Combatant)

Source = Callable[[Roll], Answer]
"""Where answers come from. It may raise, to stop the step with a question."""


class Division(NamedTuple):
    """Points that a player may divide once the dice are down. It always has a default."""

    key: str
    title: str
    what: str
    parts: dict[str, int]
    side: Side
    owner: str | None = None
    by_hand: bool = False
    two_way: bool = False
    """Whether the parts are two uses of the points, not combatants."""
    blind: bool = False
    """Made without seeing what the other side does."""

    @property
    def points(self) -> int:
        return sum(self.parts.values())

    def moved(self, part: str, points: int, kept: Sequence[str] = ()) -> dict[str, int]:
        """The parts with one set, and the others changed so that they still add up.

        Those in `kept` give way last, the earliest first, and those with nothing just before them.
        """
        parts = self.parts | {part: max(0, min(points, self.points))}
        free = [other for other in parts if other != part and other not in kept]
        sharing = [other for other in free if parts[other]] or free
        for group in (sharing, *([other] for other in kept if other != part)):
            spare = self.points - sum(n for other, n in parts.items() if other not in group)
            for place, other in enumerate(group):
                each, odd = divmod(max(0, spare), len(group))
                parts[other] = each + (place < odd)
            if group and spare >= 0:
                return parts
        return parts if len(parts) > 1 else self.parts


class Outcome(NamedTuple):
    fight: Fight
    events: tuple[Event, ...]
    divisions: tuple[Division, ...]


class Step(Generic[C]):
    def __init__(self, fight: Fight, source: Source) -> None:
        self.before = fight
        self.combatants: dict[str, C] = {c.id: c for c in fight.combatants}  # type: ignore[misc]
        self.changes: dict[str, Any] = {}
        """New values for the fight's other fields."""
        self.events: list[Event] = []
        self.divisions: list[Division] = []
        self._source = source

    def __getitem__(self, who: str) -> C:
        try:
            return self.combatants[who]
        except KeyError:
            raise unknown(who) from None

    def ask(self, roll: Roll) -> Answer:
        return self._source(roll) if roll.dice else Answer(0)

    def roll_total(self, roll: Roll, adds: Figure, purpose: str) -> Rolled:
        """Dice and adds, never below 0."""
        answer = self.ask(roll)
        total = max(0, answer.total * roll.times + roll.adds)
        rolled = Rolled(roll=roll, answer=answer, purpose=purpose, terms=adds.terms, total=total)
        self.tell(rolled)
        return rolled

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def change(self, who: str, **values: Any) -> C:
        changed = self.combatants[who] = self[who].but(**values)
        return changed

    def set_status(self, who: str, status: Status) -> None:
        if self[who].status != status:
            self.change(who, status=status)
            self.tell(StatusChanged(who=who, status=status))

    def harm(
        self,
        who: str,
        dealt: Iterable[Term],
        stoppers: Iterable[Term] = (),
        unstoppable: Iterable[Term] = (),
        by: str | None = None,
    ) -> None:
        """Take off health: what is dealt, less what stops it, plus what nothing stops."""
        dealt, unstoppable = tuple(dealt), tuple(unstoppable)
        lost = sum(term.value for term in dealt)
        stopped = []
        for label, value in stoppers:
            if points := min(lost, value):
                stopped.append(Term(label, points))
                lost -= points
        lost += sum(term.value for term in unstoppable)
        health = self.change(who, health=self[who].health - lost).health
        dealt = tuple(term for term in dealt + unstoppable if term.value)
        self.tell(
            Harmed(who=who, by=by, dealt=dealt, stopped=tuple(stopped), lost=lost, health=health)
        )

    def heal(self, who: str, points: int) -> None:
        """It stops at full health."""
        combatant = self[who]
        if gained := min(points, combatant.full_health - combatant.health):
            health = self.change(who, health=combatant.health + gained).health
            self.tell(Healed(who=who, gained=gained, health=health))

    def use_ammunition(self, who: str) -> None:
        if left := self[who].ammunition:
            self.change(who, ammunition=left - 1)

    def add_effect(self, who: str, effect: Effect) -> None:
        """It replaces any of the same name, and so does not pile up."""
        others = (other for other in self[who].effects if other.name != effect.name)
        self.change(who, effects=(*others, effect))
        self.tell(Acted(who=who, deed=f"is under {effect.described()}"))

    def fighting(self, side: Side | None = None) -> list[C]:
        everyone = self.combatants.values()
        return [c for c in everyone if c.status == "fighting" and side in (None, c.side)]

    @property
    def decided(self) -> bool:
        return len({c.side for c in self.fighting()}) < 2

    def outcome(self) -> Outcome:
        fight = self.before.but(combatants=tuple(self.combatants.values()), **self.changes)
        return Outcome(fight, tuple(self.events), tuple(self.divisions))


def default_targets(fighting: Collection[Combatant]) -> dict[str, str]:
    """Number i of a side takes opponent i mod n, leaving out the rear while it can."""
    fronts = {side: front_rank([c for c in fighting if c.side != side]) for side in SIDES}
    if not all(fronts.values()):
        return {}
    turns = {side: cycle(front) for side, front in fronts.items()}
    return {c.id: next(turns[c.side]).id for c in fighting}


def front_rank(members: list[C]) -> list[C]:
    return [c for c in members if not c.rear] or members
