"""The Tankards & Broadswords character sheet."""

from operator import attrgetter
from typing import Any

from roundkeeper.sheets import lists
from roundkeeper.sheets.current import current_column
from roundkeeper.sheets.tnb_figures import ratings
from roundkeeper.widgets.basics import STRETCH, Abreast, card, column, row, set_role, shared
from roundkeeper.widgets.copies import Copies, CopiesList, name_column
from roundkeeper.widgets.fields import ChoiceField, LineField
from roundkeeper.widgets.form import Form
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import NAME, Column, body_column
from roundkeeper_db.entries import Entry
from roundkeeper_rules.tnb.combatants import PERILS
from roundkeeper_rules.tnb.gear import Armour, Weapon
from roundkeeper_rules.tnb.sheets import ARCHETYPES, Character, OwnSkill

SEARCHED = [NAME, *(body_column(Character, key) for key in ("player", "archetype"))]

_HEALTH = current_column(
    "Health", attrgetter("health"), attrgetter("max_health"), Character.with_health
)
_OWN_SKILLS = Copies(
    "own_skills",
    "Other skills",
    [name_column("Other skills"), body_column(OwnSkill, "rating")],
    "The skill list is yours to extend.",
    "Name a skill",
    write=lambda name: OwnSkill(name=name),
)


def list_columns(campaign: Campaign) -> list[Column]:
    health = Column("Health", attrgetter("body.health"), kind="number")
    return [NAME, health, body_column(Character, "archetype")]


class CharacterEditor(Form):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign, "character")
        who = row(
            self.line("player"),
            self.titled(LineField(self.column("archetype"), suggestions=list(ARCHETYPES))),
            self.titled(ChoiceField(self.column("role"))),
            self.titled(LineField(_HEALTH)),
            *(self.line(key) for key in ("max_health", "tokens", "pace")),
        )
        skills = [
            ratings(self, archetype, (f"skills.{skill}" for skill in own))
            for archetype, own in ARCHETYPES.items()
        ]
        perils = ratings(self, "Perils", (f"skills.{peril}" for peril in PERILS))
        status = ratings(self, "Status", ("wealth", "infamy"))
        self.weapons = CopiesList(self, lists.weapons(Weapon, "damage"))
        self.armour = CopiesList(self, lists.armour(Armour, "armor_value"))
        self.own_skills, self.effects = (
            CopiesList(self, _OWN_SKILLS),
            CopiesList(self, lists.EFFECTS),
        )
        sheet = column(
            card(self.name_line(), shared(who, 3, 3, 3, 2, 2, 2, 2)),
            card(
                row(*skills, column(perils, status, gap=2), gap=28),
                self.line("focuses", "Such as Melee: broadsword"),
            ),
            Abreast(350, card(self.weapons, STRETCH), card(self.armour, STRETCH)),
            Abreast(350, card(self.own_skills, STRETCH), card(self.effects, STRETCH)),
            self.notes_card("Looks, debts, enemies…"),
        )
        self.setLayout(shared(sheet, 0, 0, 0, 0, 1))
        self.showing.connect(self._show)

    def _show(self, character: Entry[Any]) -> None:
        set_role(self.fields[_HEALTH.title], "reduced" if character.body.wounds else "")
