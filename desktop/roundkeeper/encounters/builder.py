"""The editor of a prepared encounter."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Signal

from roundkeeper.bestiary.page import monster_columns
from roundkeeper.encounters.party_ticks import REAR_ADVICE, PartyTicks
from roundkeeper.encounters.strength import TITLES, Member, strength
from roundkeeper.widgets.basics import (
    STRETCH,
    Abreast,
    button,
    card,
    column,
    label,
    no_mnemonic,
    row,
    shared,
)
from roundkeeper.widgets.controls import ChoiceBox
from roundkeeper.widgets.copies import Copies, CopiesList
from roundkeeper.widgets.form import Form
from roundkeeper.widgets.messages import refusals_shown
from roundkeeper.widgets.rules_dialog import RulesDialog
from roundkeeper_db.campaign import Campaign
from roundkeeper_db.columns import NAME, Column, body_column
from roundkeeper_db.encounters import party_of, start_fight, with_monsters
from roundkeeper_db.entries import Entry, Group
from roundkeeper_db.interludes import active
from roundkeeper_rules.fight import SIDES, Settings
from roundkeeper_rules.registry import settings_name
from roundkeeper_rules.values import Refusal

_COPIES = "These are copies, and do not follow the bestiary."


class EncounterBuilder(Form):
    fight_requested = Signal(str)

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign, "encounter")
        self.start_button = button("Start fight", self._start, "swords", "primary")
        self.start_button.installEventFilter(self)
        self.rules_button = button("", self._choose_rules, "settings")
        self.party = PartyTicks(self, self._measure)
        self.parties = ChoiceBox("Tick a party")
        self.parties.activated.connect(self._tick_party)
        self.foes = CopiesList(self, self._groups())
        self.totals = {side: label(role="figure") for side in SIDES}
        self._whose = label(role="caption", wrap=True)
        party, foes = (
            row(label(side.capitalize(), "heading"), STRETCH, self.totals[side]) for side in SIDES
        )
        sheet = column(
            card(row(self.name_line(), self.rules_button, self.start_button)),
            Abreast(
                365,
                card(party, self.party, self.parties, STRETCH, self._whose),
                card(foes, self.foes, STRETCH, label(_COPIES, "caption", wrap=True)),
            ),
            self.notes_card("The place, what the foes want, what they carry…"),
        )
        self.setLayout(shared(sheet, 0, 0, 1))
        self.showing.connect(self._show)

    def _groups(self) -> Copies:
        return Copies(
            "groups",
            "Foes",
            [
                NAME.but(title="Monster", put=None),
                Column(
                    TITLES[self.campaign.game.id],
                    lambda group: self._measure(group.body.monster),
                    kind="dice",
                ),
                body_column(Group, "count").but(hint=lambda _: "Click to change how many."),
                body_column(Group, "rear").but(hint=lambda _: REAR_ADVICE),
                body_column(Group, "hidden").but(
                    title="Hide", hint=lambda _: "From the player view."
                ),
            ],
            "No foes yet. Add some below.",
            "Add from the bestiary: 3 goblins",
            "monster",
            monster_columns(self.campaign),
            add=lambda owner, monster, count: with_monsters(self.campaign, owner, [monster], count),
        )

    def _measure(self, sheet: Any) -> str:
        return strength(self.campaign, self.entry.body, [Member(sheet)]) if self.entry else ""

    def _show(self, entry: Entry[Any]) -> None:
        encounter = entry.body
        own = encounter.settings and settings_name(encounter.settings)
        self.rules_button.setText(no_mnemonic(own or "The campaign's rules"))
        for side, total in self.totals.items():
            members = [Member(g.monster, g.count) for g in encounter.groups if g.side == side]
            if side == "party":
                members += [Member(c.body) for c in party_of(self.campaign, encounter)]
            total.setText(strength(self.campaign, encounter, members))
        named = sorted({c.body.party for c in active(self.campaign)} - {""})
        self.parties.clear()
        self.parties.addItems(["Tick a whole party…", *named])
        self.parties.setVisible(bool(named))
        self._whose.setText(
            "The party from last time, until you tick another."
            if encounter.party is None
            else "They come as they are on the day, wounds and all."
        )

    def _tick_party(self, index: int) -> None:
        if index and (entry := self.entry):
            party = [
                c.id for c in active(self.campaign) if c.body.party == self.parties.itemText(index)
            ]
            with refusals_shown(self):
                self.campaign.store(f"the party of {entry.name}", [entry.edited(party=party)])

    def _choose_rules(self) -> None:
        def change(settings: Settings) -> None:
            if entry := self.entry:
                own = None if settings == self.campaign.settings else settings
                self.campaign.store(f"the rules of {entry.name}", [entry.edited(settings=own)])

        if self.entry:
            usual = self.campaign.settings
            settings = self.entry.body.settings or usual
            RulesDialog(self, "Rules for this encounter", settings, change, usual).open()

    def _start(self) -> None:
        self.commit_pending()
        if encounter := self.entry:
            try:
                fight = start_fight(self.campaign, encounter)
            except Refusal as refusal:
                self.note.show_at(self.start_button, self.start_button.rect(), str(refusal))
            else:
                self.fight_requested.emit(fight.id)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A double click on Start starts one fight."""
        return event.type() == QEvent.Type.MouseButtonDblClick
