"""The character sheet and the bestiary entry."""

from typing import NamedTuple, Self

from pydantic import Field

from roundkeeper_rules.dice import Dice, WrittenDice
from roundkeeper_rules.fight import Arm, Combatant, Side
from roundkeeper_rules.sheets import Carried, CharacterSheet, Creature, Gauge
from roundkeeper_rules.tnt import figures
from roundkeeper_rules.tnt.combatants import (
    ATTRIBUTES,
    Attribute,
    Attributes,
    Percent,
    Special,
    Spell,
    TntCombatant,
)
from roundkeeper_rules.tnt.editions import Options
from roundkeeper_rules.tnt.gear import Armour, Weapon
from roundkeeper_rules.tnt.percentile import hit_chance
from roundkeeper_rules.tnt.saving_roll_combat import combat_ability
from roundkeeper_rules.tnt.spells import BookSpell, Caster
from roundkeeper_rules.values import (
    Count,
    Figure,
    Flag,
    Name,
    Positive,
    Refusal,
    Term,
    Value,
    Whole,
)

TYPES = ("warrior", "rogue", "wizard", "warrior-wizard")


class SheetFigures(NamedTuple):
    adds: Figure
    dice: Figure
    protection: Figure
    combat_roll: Dice
    combat_ability: Figure
    hit_chance: Figure


def _figures(combatant: TntCombatant, options: Options) -> SheetFigures:
    dice = figures.melee_dice(combatant, options)
    return SheetFigures(
        figures.personal_adds(combatant, options),
        dice,
        figures.protection(combatant, options),
        Dice(dice.value, figures.melee_adds(combatant, options).value),
        combat_ability(combatant, options),
        hit_chance(combatant),
    )


def _itemised(figure: Figure, label: str, items: list[Term]) -> Figure:
    terms = (part for term in figure.terms for part in (items if term.label == label else [term]))
    return figure._replace(terms=tuple(terms))


def _written(weapons: list[Carried[Weapon]]) -> str | None:
    """Two weapons add up."""
    dice = Dice(sum(w.item.dice for w in weapons), sum(w.item.adds for w in weapons))
    return str(dice) if weapons else None


class Character(CharacterSheet):
    kindred: str = Field("human", title="Kindred")
    type: str = Field("warrior", title="Type")
    level: int = Field(1, title="Level", strict=True, ge=1, le=999)
    attributes: Attributes = Attributes()
    lost: dict[Attribute, Count] = {}
    """How far each attribute is below its full value."""
    weapons: tuple[Carried[Weapon], ...] = ()
    armour: tuple[Carried[Armour], ...] = ()
    spells: tuple[Carried[BookSpell], ...] = ()
    staff: Flag = Field(False, title="Has a magic staff or focus")
    adds: Whole | None = Field(None, title="Adds")
    dice: Count | None = Field(None, title="Dice")
    protection: Count | None = Field(None, title="Protection")
    combat_ability: Whole | None = Field(None, title="Combat Ability")
    hit_chance: Percent | None = Field(None, title="Chance to hit")

    @property
    def caster(self) -> Caster:
        return Caster(self.type, self.level, self.staff)

    def current(self, attribute: Attribute) -> int:
        """Only CON goes below zero."""
        value = self.attributes[attribute] - self.lost.get(attribute, 0)
        return value if attribute == "CON" else max(value, 0)

    def with_current(self, attribute: Attribute, value: int) -> Self:
        full = self.attributes[attribute]
        if value > full:
            raise Refusal(f"{attribute} cannot be above its full value of {full}")
        if value < 0 and attribute != "CON":
            raise Refusal(f"{attribute} cannot be below 0")
        lost = self.lost | {attribute: full - value}
        return self.edited({"lost": {name: points for name, points in lost.items() if points}})

    def _in_hand(self) -> list[Carried[Weapon]]:
        return [w for w in self.weapons if w.in_use and not w.item.is_missile]

    def _missile(self) -> Dice | None:
        """A bow or sling if one is ready, and otherwise whatever in hand can be thrown."""
        ready = [w.item for w in self.weapons if w.in_use]
        missiles = [w for w in ready if w.is_missile] + [w for w in ready if w.range_yards]
        return missiles[0].damage if missiles else None

    def _arms(self) -> list[Arm]:
        """Each weapon alone, the pair that is in hand, and none."""
        holds = [[w] for w in self.weapons if not w.item.is_missile] + [self._in_hand(), []]
        arms = {
            " and ".join(w.name for w in held) or "bare hands": {"weapon": _written(held)}
            for held in holds
        }
        arms |= {w.name: {"missile": _written([w])} for w in self.weapons if w.item.is_missile}
        return [Arm(name=name, values=values) for name, values in arms.items()]

    def combatant(self, name: str, side: Side) -> TntCombatant:
        # A fight tracks wounds and spent STR and WIZ, and takes the others as it finds them.
        drained = {a: self.current(a) for a in ATTRIBUTES if a not in ("CON", "STR", "WIZ")}
        spent = {a: self.attributes[a] - self.current(a) for a in ("STR", "WIZ") if a in self.lost}
        return TntCombatant.checked(
            {
                "name": name,
                "side": side,
                "health": self.current("CON"),
                "attributes": dict(self.attributes) | drained,
                "spent": spent,
                "type": self.type,
                "level": self.level,
                "weapon": _written(self._in_hand()),
                "arms": self._arms() if self.weapons else (),
                "spells": [self.caster.readied(known) for known in self.spells],
                "effects": self.effects,
                "missile": self._missile(),
                "armour": sum(piece.item.hits for piece in self.armour if piece.in_use),
                "melee_dice": self.dice,
                "adds": self.adds,
                "protection": self.protection,
                "combat_ability": self.combat_ability,
                "hit_chance": self.hit_chance,
            }
        )

    def figures(self, options: Options) -> SheetFigures:
        plain = _figures(self.combatant("character", "party"), options)
        weapons = [Term(weapon.name, weapon.item.dice) for weapon in self._in_hand()]
        armour = [Term(piece.name, piece.item.hits) for piece in self.armour if piece.in_use]
        return plain._replace(
            dice=_itemised(plain.dice, "weapon", weapons),
            protection=_itemised(plain.protection, "armour", armour),
        )

    def gauges(self) -> dict[str, Gauge]:
        worn: tuple[Attribute, ...] = ("CON", "STR", "WIZ")
        return {a: Gauge(self.current(a), self.attributes[a]) for a in worn}

    def with_gauge(self, label: str, value: int) -> Self:
        assert label in ATTRIBUTES
        return self.with_current(label, value)

    def _worn_by(self, before: Combatant, after: Combatant) -> Self:
        assert isinstance(before, TntCombatant) and isinstance(after, TntCombatant)
        taken: dict[Attribute, int] = {"CON": before.health - after.health}
        for fuel in ("STR", "WIZ"):
            taken[fuel] = after.spent.get(fuel, 0) - before.spent.get(fuel, 0)
        lost = self.lost | {a: self.lost.get(a, 0) + points for a, points in taken.items()}
        return self.but(lost={a: points for a, points in lost.items() if points > 0})


class SpecialAttack(Value):
    """A breath or the like, which is given as an order. With `sixes`, the dice bring it on."""

    name: Name
    damage: Count = Field(0, title="Damage")
    sixes: int | None = Field(None, title="On sixes", strict=True, ge=1, le=999)

    @property
    def announcement(self) -> str:
        return f"{self.name} ({self.damage} damage)" if self.damage else self.name


class Monster(Creature):
    """Both forms are kept, so that changing `rated` back and forth loses nothing."""

    rated: Flag = True
    mr: int = Field(20, title="Monster Rating", strict=True, ge=1, le=99_999)
    attributes: Attributes = Attributes()
    type: str = Field("", title="Type")
    level: int = Field(1, title="Level", strict=True, ge=1, le=999)
    weapon: WrittenDice | None = Field(None, title="Weapon")
    missile: WrittenDice | None = Field(None, title="Missile")
    armour: Count = Field(0, title="Armour")
    specials: tuple[SpecialAttack, ...] = ()
    spells: tuple[Carried[BookSpell], ...] = ()
    adds: Whole | None = Field(None, title="Adds")
    dice: Positive | None = Field(None, title="Dice")
    protection: Count | None = Field(None, title="Protection")
    combat_ability: Whole | None = Field(None, title="Combat Ability")
    hit_chance: Percent | None = Field(None, title="Chance to hit")

    @classmethod
    def from_figures(cls, figures: dict[str, int], known: Self | None) -> Self:
        """From a quick fight's line, on top of the bestiary entry of that name if there is one."""
        if known is None and "mr" not in figures:
            raise Refusal('not in the bestiary, so give its rating, as in "MR 20"')
        if known is None or "mr" in figures:
            kept = ("armour", "specials", "spells", "effects") if known else ()
            return cls.checked({key: getattr(known, key) for key in kept} | figures)
        return known.edited(figures)

    @property
    def caster(self) -> Caster:
        return Caster("", max(1, self.mr // 10)) if self.rated else Caster(self.type, self.level)

    def _spells(self) -> list[Spell]:
        spells = [self.caster.readied(known) for known in self.spells]
        if self.rated:
            # House: it pays nothing, and its rating stands in for INT.
            spells = [
                spell.but(
                    cost=0, damage=self.mr if spell.harms and not spell.dice else spell.damage
                )
                for spell in spells
            ]
        return [Spell(name=s.name, damage=s.damage) for s in self.specials if not s.sixes] + spells

    def combatant(self, name: str, side: Side) -> TntCombatant:
        keys = ["armour", "adds", "protection", "combat_ability", "hit_chance", "effects"]
        if self.rated:
            keys += ["mr", "dice"]
            own = {"health": self.mr}
        else:
            keys += ["attributes", "type", "level", "weapon", "missile"]
            own = {"health": self.attributes.CON} | ({"melee_dice": self.dice} if self.dice else {})
        copied = {key: getattr(self, key) for key in keys} | {
            "spells": self._spells(),
            "specials": [
                Special(sixes=s.sixes, text=s.announcement) for s in self.specials if s.sixes
            ],
        }
        return TntCombatant.checked({"name": name, "side": side, **copied, **own})

    def figures(self, options: Options) -> SheetFigures:
        return _figures(self.combatant("monster", "foes"), options)
