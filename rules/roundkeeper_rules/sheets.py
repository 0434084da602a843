"""What the sheets of both games have in common."""

from abc import abstractmethod
from typing import Generic, Self, TypeVar

from roundkeeper_rules.effects import Effect
from roundkeeper_rules.fight import Combatant, Side
from roundkeeper_rules.values import Flag, Name, Value

Item = TypeVar("Item", bound=Value)


class Carried(Value, Generic[Item]):
    """A copy of an armoury entry, which remembers where it came from."""

    name: Name
    item: Item
    origin: str | None = None
    in_use: Flag = True


class Creature(Value):
    """The body of a character's or a monster's entry."""

    notes: str = ""
    effects: tuple[Effect, ...] = ()
    """What it brings into a fight, such as poison or regeneration."""

    @abstractmethod
    def combatant(self, name: str, side: Side) -> Combatant:
        """A copy to fight with, as wounded and as tired as the sheet says."""


class CharacterSheet(Creature):
    player: str = ""

    @abstractmethod
    def after_fight(self, before: Combatant, after: Combatant) -> Self:
        """The sheet less what the fight took. Differences, as another fight may have had it too."""

    def effects_after(self, before: Combatant, after: Combatant) -> tuple[Effect, ...]:
        """Those that still last, and any that the sheet has gained since the fight began."""
        met = {effect.name for effect in (*before.effects, *after.effects)}
        gained = (effect for effect in self.effects if effect.name not in met)
        return (*(effect.but(waiting=False) for effect in after.effects), *gained)
