"""A fight being played. Every widget of the encounter window reads this, and acts through it."""

from collections.abc import Iterable
from random import Random
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from roundkeeper_db.campaign import Campaign
from roundkeeper_db.journal import Journal
from roundkeeper_rules import drafts
from roundkeeper_rules.drafts import Draft, Record
from roundkeeper_rules.events import Acted, Rolled
from roundkeeper_rules.fight import Combatant, Fight
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.ruleset import Command, Ruleset
from roundkeeper_rules.step import Division, Outcome
from roundkeeper_rules.values import Refusal, listed

Stage = Literal["declare", "divide", "review", "over"]


class Session(QObject):
    changed = Signal()

    def __init__(self, campaign: Campaign, fight_id: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.journal = Journal(campaign, fight_id)
        self.random = Random()
        self.preview: Outcome | None = None
        """In Review, what Apply would do."""
        self.refresh()

    @property
    def fight(self) -> Fight:
        return self.journal.fight

    @property
    def draft(self) -> Draft:
        return self.journal.draft

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.fight.settings)

    @property
    def stage(self) -> Stage:
        if self.fight.over:
            return "over"
        if self.preview is None:
            return "declare"
        blind = any(d.blind and d.side == "party" for d in self.preview.divisions)
        return "divide" if blind and not self.draft.revealed else "review"

    @property
    def shown_preview(self) -> Outcome | None:
        """While the players divide blind, only their own dice and divisions."""
        if self.preview is None or self.stage != "divide":
            return self.preview
        party = {c.id for c in self.fight.combatants if c.side == "party"}
        events = self.preview.events
        return Outcome(
            self.fight,
            tuple(e for e in events if isinstance(e, Rolled | Acted) and e.who in party),
            tuple(d for d in self.preview.divisions if d.side == "party"),
        )

    @property
    def title(self) -> str:
        return self.draft.play.title(self.fight)

    def refresh(self) -> None:
        self.preview = None
        if self.draft.rolling and not self.fight.over:
            self.preview = self._attempt(self.draft.play).outcome
        self.changed.emit()

    def order(self, combatants: Iterable[Combatant], changes: dict[str, Any], once: bool) -> None:
        play, names = self.draft.play, []
        for combatant in combatants:
            order = self.ruleset.changed_order(combatant, play.order_of(combatant), changes)
            play = play.with_order(combatant, order, once)
            names.append(combatant.name)
        whose = listed(names) if len(names) < 3 else f"{len(names)} combatants"
        self._revise(f"the orders of {whose}", self.draft.but(play=play))

    def roll(self) -> None:
        self._revise("the roll", drafts.rolled(self.fight, self.draft, self.random))

    def roll_again(self) -> None:
        draft = self.draft.but(answers=(), revealed=False, play=self.draft.play.undivided())
        self._revise("the new roll", drafts.rolled(self.fight, draft, self.random))

    def back_to_orders(self) -> None:
        """The dice stay on the table, for whoever's roll is still the same."""
        self._revise("going back to the orders", self.draft.but(rolling=False))

    def divide(self, divisions: list[Division], parts: dict[str, int] | None) -> None:
        draft = self.draft
        for division in divisions:
            draft = draft.but(play=draft.play.divided(division, parts))
        self._revise("the sharing out", drafts.rolled(self.fight, draft, self.random))

    def reveal(self) -> None:
        self._revise("the reveal", self.draft.but(revealed=True))

    def apply(self) -> None:
        if self.stage != "review":
            raise Refusal("There is nothing to apply: roll first.")
        play = self.draft.play
        record = self._record(play)
        draft = drafts.draft_after(self.fight, self.draft, record.fight)
        self.journal.advance(play.undo_label(self.fight), [record], draft)
        self.refresh()

    def rule(self, label: str, ruling: Command) -> None:
        record = self._record(ruling)
        draft = drafts.carried_over(self.fight, self.draft, record.fight, self.random)
        self.journal.advance(label, [record], draft)
        self.refresh()

    def undo(self) -> None:
        self.journal.undo()
        self.refresh()

    def redo(self) -> None:
        self.journal.redo()
        self.refresh()

    def _attempt(self, command: Command) -> drafts.Attempt:
        return drafts.attempt(self.fight, command, self.draft.answers, self.random)

    def _record(self, command: Command) -> Record:
        made = self._attempt(command)
        return Record(command, made.used, made.outcome.events, made.outcome.fight)

    def _revise(self, label: str, draft: Draft) -> None:
        self.journal.revise(label, draft)
        self.refresh()
