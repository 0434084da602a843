"""Plays a fight out many times, on the engine itself."""

from collections.abc import Callable
from random import Random
from typing import Any

from roundkeeper_rules.dice import quick_dice
from roundkeeper_rules.fight import Fight
from roundkeeper_rules.odds.tally import MOST_ROUNDS, Tally
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.step import QuietStep, Source


class Simulation:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._ruleset = ruleset_of(fight.settings)
        self._step: QuietStep[Any] = QuietStep(fight)

    def play_once(self, source: Source) -> Fight:
        fight, last = self._step.begin(source), self.fight.round + MOST_ROUNDS
        while not fight.over and fight.round < last:
            self._ruleset.finish_round(self._step)
            fight = self._step.move_on()
        return fight

    def play(self, fights: int, seed: str, stop: Callable[[], bool] = bool) -> Tally:
        tally, source = Tally(), quick_dice(Random(seed))
        while tally.fights < fights and not stop():
            self._count(tally, self.play_once(source))
        return tally

    def _count(self, tally: Tally, fight: Fight) -> None:
        tally.outcomes[fight.winner or "stalemate"] += 1
        tally.rounds[fight.round - self.fight.round] += 1
        fallen = [c for c in fight.combatants if c.status in ("down", "dead")]
        tally.falls.update(c.id for c in fallen)
        tally.losses[sum(c.side == "party" for c in fallen)] += 1
        tally.health.update({c.id: c.health for c in fight.combatants if c.health > 0})
