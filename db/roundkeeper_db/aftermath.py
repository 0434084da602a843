"""How a fight reaches the sheets: once, in one undoable step."""

from typing import Any, NamedTuple

from roundkeeper_db.campaign import Campaign, Change
from roundkeeper_db.entries import Award, Entry, now
from roundkeeper_db.journal import Journal
from roundkeeper_rules.fight import Status
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.values import Figure, Refusal


class Consequence(NamedTuple):
    """What the fight does to one character."""

    who: str
    status: Status
    before: Entry[Any]
    after: Entry[Any]
    earned: Figure | None


def consequences(journal: Journal) -> list[Consequence]:
    fight = journal.fight
    earned = ruleset_of(fight.settings).adventure_points(fight)
    joined = {c.id: c for record in reversed(journal.records) for c in record.fight.combatants}
    found = []
    for combatant in fight.combatants:
        if sheet := journal.campaign.find("character", combatant.origin):
            after = sheet.but(body=sheet.body.after_fight(joined[combatant.id], combatant))
            found.append(
                Consequence(combatant.id, combatant.status, sheet, after, earned.get(combatant.id))
            )
    return found


def settle(journal: Journal, accepted: list[Consequence]) -> Change:
    fight = journal.entry
    if fight is None or journal.locked:
        raise Refusal("This fight has already gone to the sheets.")
    entries: list[Entry[Any]] = [fight.edited(settled=True)]
    for consequence in accepted:
        entries.append(consequence.after)
        if consequence.earned and consequence.earned.value:
            entries.append(award(consequence.after, consequence.earned.value, fight.name))
    return journal.campaign.store(f"the aftermath of {fight.name}", entries)


def award(character: Entry[Any], points: int, reason: str) -> Entry[Award]:
    return Entry("award", reason, Award(character=character.id, points=points, date=now()))


def ledger(campaign: Campaign, character: Entry[Any]) -> list[Entry[Award]]:
    """Its AP are the sum of these."""
    return [line for line in campaign.entries("award") if line.body.character == character.id]
