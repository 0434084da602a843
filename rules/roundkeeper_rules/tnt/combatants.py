"""Characters and rated monsters as a fight holds them, and the orders that they take."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from roundkeeper_rules.dice import WrittenDice
from roundkeeper_rules.fight import Combatant, Fight, Order
from roundkeeper_rules.values import Count, Flag, Name, Positive, Value, Whole

Attribute = Literal["STR", "CON", "DEX", "INT", "LK", "CHR", "SPD", "WIZ"]
Fuel = Literal["STR", "WIZ"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

Percent = Annotated[int, Field(strict=True, ge=0, le=100)]


class Attributes(Value):
    STR: Count = Field(10, title="Strength")
    CON: Positive = Field(10, title="Constitution")
    DEX: Count = Field(10, title="Dexterity")
    INT: Count = Field(10, title="Intelligence")
    LK: Count = Field(10, title="Luck")
    CHR: Count = Field(10, title="Charisma")
    SPD: Count = Field(10, title="Speed")
    WIZ: Count = Field(10, title="Wizardry")

    def __getitem__(self, attribute: Attribute) -> int:
        value: int = getattr(self, attribute)
        return value


class Spell(Value):
    """A spell, breath or other special attack, at its cost to this caster."""

    name: str = ""
    level: Positive = 1
    cost: Count = 0
    damage: Count | None = None

    @property
    def harms(self) -> bool:
        return self.damage != 0


class TntOrder(Order):
    action: Literal["attack", "shoot", "cast", "wait", "flee"] = "attack"
    berserk: Flag = False
    save_level: Positive = 1
    range: Annotated[int, Field(strict=True, ge=1, le=5)] | None = None
    """With `size`, this gives a shot's level in place of `save_level`."""
    size: Annotated[int, Field(strict=True, ge=1, le=5)] = 2
    spell: Spell = Spell()
    melee: str | None = None
    split: dict[Name, Count] | None = None
    to_attack: Count | None = None
    stance: Percent = 75
    adds_to_hit: Count = 0

    @property
    def friendly(self) -> bool:
        """Whether it may be aimed at one's own side."""
        return self.action == "cast" and not self.spell.harms


class TntCombatant(Combatant):
    orders: TntOrder = TntOrder()
    mr: Positive | None = None
    attributes: Attributes | None = None
    spent: dict[Fuel, Count] = {}
    type: str = ""
    level: Positive = 1
    weapon: WrittenDice | None = None
    missile: WrittenDice | None = None
    spells: tuple[Spell, ...] = ()
    """What the window offers. An order may cast any other."""
    dice: Positive | None = None
    melee_dice: Count | None = None
    """A character's stated dice: final, with any warrior's bonus counted in."""
    adds: Whole | None = None
    protection: Count | None = None
    combat_ability: Whole | None = None
    hit_chance: Percent | None = None
    spell_ap: int = 0
    roll_ap: int = 0
    working_keys = Combatant.working_keys | {"spell_ap", "roll_ap"}

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if (self.mr is None) == (self.attributes is None):
            raise ValueError("needs either mr or attributes, and never both")
        if self.attributes is None:
            for key in ("spent", "type", "level", "weapon", "missile", "melee_dice"):
                if getattr(self, key) != TntCombatant.model_fields[key].default:
                    raise ValueError(f"{key} is for characters, not rated monsters")
            return self
        if self.dice is not None:
            raise ValueError("dice is for rated monsters: a character has a weapon")
        for attribute, points in self.spent.items():
            if points > self.attributes[attribute]:
                raise ValueError(f"has spent more {attribute} than it has")
        return self

    @property
    def full_health(self) -> int:
        return self.attributes.CON if self.attributes else self.mr or 0

    @property
    def health_label(self) -> str:
        return "CON" if self.attributes else "MR"

    def is_a(self, type: str) -> bool:
        return self.type.strip().casefold() == type


class TntFight(Fight):
    combatants: tuple[TntCombatant, ...]
