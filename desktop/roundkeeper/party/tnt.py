"""The Tunnels & Trolls character sheet."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from roundkeeper.sheets import lists
from roundkeeper.sheets.current import current_column
from roundkeeper.sheets.tnt_figures import figures_row, roll_column
from roundkeeper.sheets.tnt_spells import spells_known
from roundkeeper.widgets.basics import (
    MARGIN,
    STRETCH,
    Abreast,
    card,
    column,
    label,
    row,
    set_role,
    shared,
    tooltip,
)
from roundkeeper.widgets.copies import CopiesList
from roundkeeper.widgets.fields import FlagField, LineField
from roundkeeper.widgets.form import Form
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.chronicle import ledger
from roundkeeper_db.columns import NAME, Column, body_column
from roundkeeper_db.entries import Entry
from roundkeeper_rules.tnt.combatants import ATTRIBUTES, Attribute
from roundkeeper_rules.tnt.gear import Armour, Weapon
from roundkeeper_rules.tnt.sheets import TYPES, Character

KINDREDS = ("human", "dwarf", "elf", "hobbit", "fairy", "leprechaun")
SEARCHED = [NAME, *(body_column(Character, key) for key in ("player", "kindred", "type"))]
_LEDGER_LINES = 15


def list_columns(campaign: Campaign) -> list[Column]:
    health = Column("CON", lambda entry: entry.body.current("CON"), kind="number")
    return [NAME, body_column(Character, "level"), health, roll_column(campaign)]


def _current_column(attribute: Attribute) -> Column:
    return current_column(
        f"Current {attribute}",
        lambda sheet: sheet.current(attribute),
        lambda sheet: sheet.attributes[attribute],
        lambda sheet, value: sheet.with_current(attribute, value),
    )


class CharacterEditor(Form):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign, "character")
        self.points = label(role="heading")
        self.weapons = CopiesList(self, lists.weapons(Weapon, "dice", "adds"))
        self.armour = CopiesList(self, lists.armour(Armour, "hits"))
        self.spells = CopiesList(self, spells_known(self))
        self.effects = CopiesList(self, lists.EFFECTS)
        staff = self.bind(FlagField(self.column("staff")))
        who = row(
            self.line("player"),
            self.titled(LineField(self.column("kindred"), suggestions=KINDREDS)),
            self.titled(LineField(self.column("type"), suggestions=TYPES)),
            self.line("level"),
        )
        sheet = column(
            card(row(self.name_line(), self.points), shared(who, 4, 4, 5, 2)),
            card(column(self._attributes(), figures_row(self), gap=MARGIN)),
            Abreast(350, card(self.weapons, STRETCH), card(self.armour, STRETCH)),
            Abreast(350, card(self.spells, staff, STRETCH), card(self.effects, STRETCH)),
            self.notes_card("Looks, debts, languages, treasure…"),
        )
        self.setLayout(shared(sheet, 0, 0, 0, 0, 1))
        self.showing.connect(self._show)

    def _attributes(self) -> QGridLayout:
        grid, centred = QGridLayout(), Qt.AlignmentFlag.AlignCenter
        grid.setSpacing(4)
        grid.addWidget(label("Now", "caption"), 1, 0)
        grid.addWidget(label("Full", "caption"), 2, 0)
        for place, attribute in enumerate(ATTRIBUTES, 1):
            current = self.bind(LineField(_current_column(attribute)))
            current.setAlignment(centred)
            grid.addWidget(label(attribute, "caption"), 0, place, centred)
            grid.addWidget(current, 1, place)
            grid.setColumnStretch(place, 1)
        # In a pass of their own, so that Tab runs along each row.
        for place, attribute in enumerate(ATTRIBUTES, 1):
            grid.addWidget(self.bind(LineField(self.column(f"attributes.{attribute}"))), 2, place)
        return grid

    def _show(self, character: Entry[Any]) -> None:
        for attribute in ATTRIBUTES:
            reduced = attribute in character.body.lost
            set_role(self.fields[f"Current {attribute}"], "reduced" if reduced else "")
        awards = ledger(self.campaign, character)
        lines = [f"{a.body.date:%Y-%m-%d}  {a.name}: {a.body.points:+,}" for a in awards]
        if earlier := awards[:-_LEDGER_LINES]:
            lines[: len(earlier)] = [f"Earlier: {sum(a.body.points for a in earlier):+,}"]
        self.points.setText(f"{sum(award.body.points for award in awards):,} AP")
        self.points.setToolTip(tooltip(*lines or ["No adventure points yet. Fights earn them."]))
