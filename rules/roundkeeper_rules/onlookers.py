"""A fight as the players may see it: no foe's figures, and nothing of hidden foes."""

from collections import Counter
from typing import NamedTuple

from roundkeeper_rules.crowds import crowds_of
from roundkeeper_rules.fight import Combatant, Fight, Side


class Seen(NamedTuple):
    name: str
    state: str
    standing: bool
    up_next: bool
    health: tuple[int, int] | None = None
    effects: str = ""


def condition(foe: Combatant) -> str:
    if not foe.fighting:
        return foe.status
    if foe.health >= foe.full_health:
        return "unhurt"
    return "hurt" if foe.health * 4 > foe.full_health else "near death"


def seen_by_players(fight: Fight) -> dict[Side, list[Seen]]:
    visible = [c for c in fight.combatants if not c.hidden]
    # During a hidden foe's turn the next one is marked, since a gap would give it away.
    acting = {c.id for c in visible if c.fighting}
    up = None if fight.over else next((who for who in fight.queue if who in acting), None)
    party = [_friend(c, c.id == up) for c in visible if c.side == "party"]

    # So would a gap in the numbers, so those with a hidden fellow are only counted.
    counted_only = {*crowds_of(fight).values(), *(c.crowd for c in fight.combatants if c.hidden)}
    groups: dict[tuple[str, bool], list[Combatant]] = {}
    for foe in (c for c in visible if c.side == "foes"):
        together = bool(foe.crowd) and foe.crowd in counted_only
        groups.setdefault((foe.crowd if together else foe.name, together), []).append(foe)
    return {"party": party, "foes": [_foes(key[0], group, up) for key, group in groups.items()]}


def _friend(c: Combatant, up_next: bool) -> Seen:
    state = f"{c.health} / {c.full_health}" if c.fighting else c.status
    effects = ", ".join(effect.label() for effect in c.effects)
    return Seen(c.name, state, c.fighting, up_next, (c.health, c.full_health), effects)


def _foes(name: str, group: list[Combatant], up: str | None) -> Seen:
    state = condition(group[0])
    if len(group) > 1:
        name = f"{name} × {len(group)}"
        state = ", ".join(f"{n} {word}" for word, n in Counter(map(condition, group)).items())
    return Seen(name, state, any(c.fighting for c in group), any(c.id == up for c in group))
