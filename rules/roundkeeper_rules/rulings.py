"""Steps in which the GM simply says how things are."""

from typing import Any, Literal

from roundkeeper_rules.events import Acted, Noted
from roundkeeper_rules.fight import Combatant, Settings
from roundkeeper_rules.registry import ruleset_of, settings_name
from roundkeeper_rules.ruleset import Command, Ruleset
from roundkeeper_rules.step import Step
from roundkeeper_rules.values import Flag, Name, Refusal, about


class ChangeSettings(Command):
    kind: Literal["settings"] = "settings"
    settings: Settings

    def play(self, step: Step[Any], ruleset: Ruleset) -> None:
        new, old = ruleset_of(self.settings), step.before.settings
        if new.game != ruleset.game:
            raise Refusal(f"a fight cannot change game to {new.name}")
        with about("options"):
            options = new.options(self.settings)
        step.changes["settings"] = self.settings
        if (new, self.settings.edition) != (ruleset, old.edition):
            step.tell(Noted(text=f"The rules are now {settings_name(self.settings)}."))
        usual = new.options(self.settings.but(options=old.options))
        for control in new.option_controls:
            value = getattr(options, control.key)
            if value != getattr(usual, control.key):
                step.tell(Noted(text=f"{control.label}: {control.show(value)}."))


class GiveOrders(Command):
    """How a fight file gives new standing orders."""

    kind: Literal["orders"] = "orders"
    standing: dict[Name, dict[str, Any]]

    def play(self, step: Step[Combatant], ruleset: Ruleset) -> None:
        play = ruleset.next_play(step.before).edited({"standing": self.standing})
        play.give_standing_orders(step, ruleset)


class Rear(Command):
    kind: Literal["rear"] = "rear"
    who: tuple[Name, ...]
    rear: Flag = True

    def play(self, step: Step[Combatant], ruleset: Ruleset) -> None:
        for who in self.who:
            step.change(who, rear=self.rear)
            step.tell(Acted(who=who, deed=f"moves to the {'rear' if self.rear else 'front'}"))


class End(Command):
    """The GM calls the fight. Foes still standing are defeated if named, and escape if not."""

    kind: Literal["end"] = "end"
    defeated: tuple[Name, ...] = ()

    def play(self, step: Step[Combatant], ruleset: Ruleset) -> None:
        step.before.know(self.defeated)
        step.tell(Noted(text="The GM ends the fight."))
        for foe in step.fighting("foes"):
            step.set_status(foe.id, "down" if foe.id in self.defeated else "fled")
        step.changes["ended"] = True
