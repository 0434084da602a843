"""The character sheet and the bestiary entry."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from roundkeeper_rules.fight import Arm, Combatant, Side
from roundkeeper_rules.sheets import Carried, CharacterSheet, Creature, Gauge, wounds_between
from roundkeeper_rules.tnb.combatants import PERILS, USUAL_HEALTH, Role, TnbCombatant, TnbOrder
from roundkeeper_rules.tnb.gear import Armour, Modifier, Weapon
from roundkeeper_rules.values import Count, Name, Refusal, Value

ARCHETYPES = {
    "Warrior": ("Athletics", "Command", "Defense", "Melee", "Ranged", "Reflexes"),
    "Rogue": ("Carousing", "Detection", "Persuasion", "Stealth", "Survival", "Thievery"),
    "Scholar": ("Arcana", "Healing", "Linguistics", "Research"),
}
SKILL_GROUPS = ARCHETYPES | {"Perils": PERILS}
HIGHEST_RATING = 6

Rating = Annotated[int, Field(strict=True, ge=0, le=HIGHEST_RATING)]
MonsterRating = Annotated[int, Field(strict=True, ge=0, le=99)]
Health = Annotated[int, Field(strict=True, ge=1, le=99_999)]
Pace = Annotated[int, Field(strict=True, ge=0, le=999)]


class Skills(Value):
    """The published skills, and the Perils."""

    Athletics: Rating = 0
    Command: Rating = 0
    Defense: Rating = 0
    Melee: Rating = 0
    Ranged: Rating = 0
    Reflexes: Rating = 0
    Carousing: Rating = 0
    Detection: Rating = 0
    Persuasion: Rating = 0
    Stealth: Rating = 0
    Survival: Rating = 0
    Thievery: Rating = 0
    Arcana: Rating = 0
    Healing: Rating = 0
    Linguistics: Rating = 0
    Research: Rating = 0
    Avoid: Rating = 0
    Endure: Rating = 0
    Resist: Rating = 0


class OwnSkill(Value):
    name: Name
    rating: Rating = 1


class Character(CharacterSheet):
    archetype: str = "Warrior"
    role: Role = "major"
    skills: Skills = Skills()
    own_skills: tuple[OwnSkill, ...] = ()
    wealth: Rating = 0
    infamy: Rating = 0
    focuses: str = ""
    tokens: Count = 0
    max_health: Health = Field(USUAL_HEALTH["major"], title="Full Health")
    wounds: Count = 0
    pace: Pace = Field(6, title="Pace (m)")
    weapons: tuple[Carried[Weapon], ...] = ()
    armour: tuple[Carried[Armour], ...] = ()

    @property
    def health(self) -> int:
        return self.max_health - self.wounds

    def with_health(self, health: int) -> Self:
        if health > self.max_health:
            raise Refusal(f"Health cannot be above its full value of {self.max_health}")
        return self.edited({"wounds": self.max_health - health})

    def _damage(self, ranged: bool) -> int | None:
        """Of the best weapon in use. A second one is for the two-weapon maneuver."""
        ready = (w.item for w in self.weapons if w.in_use)
        return max((weapon.damage for weapon in ready if weapon.ranged == ranged), default=None)

    def combatant(self, name: str, side: Side, options: Any) -> TnbCombatant:
        skills = dict(self.skills) | {skill.name: skill.rating for skill in self.own_skills}
        arms = (
            Arm(name=w.name, values={"ranged_damage" if w.item.ranged else "damage": w.item.damage})
            for w in self.weapons
        )
        return TnbCombatant.checked(
            {
                "name": name,
                "side": side,
                "role": self.role,
                "max_health": self.max_health,
                "health": self.health,
                "pace": self.pace,
                "skills": skills,
                "damage": self._damage(ranged=False) or 0,
                "ranged_damage": self._damage(ranged=True) or 0,
                "armour": sum(piece.item.armor_value for piece in self.armour if piece.in_use),
                "tokens": self.tokens,
                "ammunition": self._ammunition(),
                "arms": tuple(arms),
                "effects": self.effects,
            }
        )

    def usual_order(self, combatant: TnbCombatant) -> TnbOrder:
        shoots = self._damage(ranged=True) is not None and self.skills.Ranged >= self.skills.Melee
        return TnbOrder(action="shoot" if shoots else "attack")

    def gauges(self) -> dict[str, Gauge]:
        return {"Health": Gauge(self.health, self.max_health)}

    def with_gauge(self, label: str, value: int) -> Self:
        return self.with_health(value)

    def _worn_by(self, before: Combatant, after: Combatant) -> Self:
        assert isinstance(before, TnbCombatant) and isinstance(after, TnbCombatant)
        return self.but(
            wounds=max(0, self.wounds + wounds_between(before, after)),
            tokens=max(0, self.tokens + after.tokens - before.tokens),
        )


class MonsterSkills(Value):
    Melee: MonsterRating = 0
    Ranged: MonsterRating = 0
    Defense: MonsterRating = 0
    Reflexes: MonsterRating = 0
    Athletics: MonsterRating = 0
    Detection: MonsterRating = 0
    Stealth: MonsterRating = 0
    Avoid: MonsterRating = 0
    Endure: MonsterRating = 0
    Resist: MonsterRating = 0


class Monster(Creature):
    """A monster, or a non-player character in one of the other roles."""

    role: Role = "monster"
    max_health: Health | None = Field(None, title="Health")
    """None for what is usual in its role."""
    armour: Count = Field(0, title="Armor")
    damage: Modifier = Field(0, title="Damage ±")
    ranged_damage: Modifier | None = Field(None, title="Ranged damage ±")
    pace: Pace = Field(6, title="Pace (m)")
    skills: MonsterSkills = MonsterSkills()

    @property
    def health(self) -> int:
        """House: a monster that states none has a minion's."""
        return self.max_health or USUAL_HEALTH.get(self.role, USUAL_HEALTH["minion"])

    rating_label: ClassVar[str] = "Health"

    @property
    def rating(self) -> int:
        return self.health

    def at_rating(self, health: int) -> Self:
        return self.edited({"max_health": health})

    @classmethod
    def from_figures(cls, figures: dict[str, int], known: Self | None) -> Self:
        """From a quick fight's line, on top of the bestiary entry of that name if there is one."""
        if known is None and "max_health" not in figures:
            raise Refusal('not in the bestiary, so give its Health, as in "Health 12 Melee 2"')
        base = known or cls()
        skills = {key: n for key, n in figures.items() if key in MonsterSkills.model_fields}
        others: dict[str, Any] = {key: n for key, n in figures.items() if key not in skills}
        return base.edited(others | {"skills": base.skills.edited(skills)})

    def combatant(self, name: str, side: Side, options: Any) -> TnbCombatant:
        keys = ("role", "armour", "damage", "ranged_damage", "pace", "effects")
        copied = {key: getattr(self, key) for key in keys}
        own = {"max_health": self.health, "health": self.health, "skills": self.skills.as_keys()}
        return TnbCombatant.checked({"name": name, "side": side, **copied, **own})
