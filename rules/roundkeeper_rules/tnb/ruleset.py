"""Tankards & Broadswords, as it describes itself."""

from roundkeeper_rules.controls import Control, Reading
from roundkeeper_rules.fight import Fight, Settings, Status
from roundkeeper_rules.ruleset import Play, Ruleset
from roundkeeper_rules.tnb import attacks
from roundkeeper_rules.tnb.combatants import Options, TnbCombatant, TnbFight, TnbOrder
from roundkeeper_rules.tnb.initiative import Initiative
from roundkeeper_rules.tnb.turns import Turn


class Tankards(Ruleset):
    id = "tnb"
    name = "Tankards & Broadswords"
    game = "tnb"
    summary = "Turns in initiative order. An attack check must meet the target's Defense."
    credit = "the combat guidelines of Tankards & Broadswords"
    fight_type = TnbFight
    combatant_type = TnbCombatant
    option_controls = ()

    def options(self, settings: Settings) -> Options:
        return Options.checked(settings.options)

    def next_play(self, fight: Fight) -> Play:
        return Turn() if fight.up_next else Initiative()

    def status_at(self, fight: Fight, combatant: TnbCombatant) -> Status:
        return attacks.status_at(combatant)

    def check_order(
        self, fight: Fight, combatant: TnbCombatant, order: TnbOrder, standing: bool
    ) -> None:
        fight.check_targets(combatant, [order.target], aimed=order.action in ("attack", "shoot"))

    def order_controls(
        self, fight: Fight, combatant: TnbCombatant, order: TnbOrder
    ) -> list[Control]:
        return []

    def readings(self, fight: Fight, play: Play) -> dict[str, list[Reading]]:
        return {}

    def intents(self, fight: Fight, play: Play) -> dict[str, str]:
        return {}
