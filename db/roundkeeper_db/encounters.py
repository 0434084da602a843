"""From a prepared encounter, or one typed line, to a fight."""

from collections.abc import Iterable
from typing import Any

from roundkeeper_db.campaign import Campaign
from roundkeeper_db.entries import Encounter, Entry, FightRecord, Group, now, unused_name
from roundkeeper_db.journal import first_page
from roundkeeper_rules.engine import start
from roundkeeper_rules.fight import Combatant, Fight, Settings, Side
from roundkeeper_rules.quick_fight import Foes, read_line, singulars
from roundkeeper_rules.registry import ruleset_of
from roundkeeper_rules.roster import numbered
from roundkeeper_rules.rulings import Reinforce
from roundkeeper_rules.values import Refusal, about, listed


def can_fight(character: Entry[Any]) -> bool:
    health, *_ = character.body.gauges().values()
    return bool(character.body.state == "active" and health.now > 0)


def party_of(campaign: Campaign, encounter: Encounter[Any]) -> list[Entry[Any]]:
    """Those chosen, or the party from last time, or else everyone. Never the fallen."""
    able = [character for character in campaign.entries("character") if can_fight(character)]
    if encounter.party is not None:
        return [character for character in able if character.id in encounter.party]
    return [c for c in able if c.id in campaign.preferences.last_party] or able


def group_of(campaign: Campaign, name: str, monster: Any, **more: Any) -> Group[Any]:
    kind: type[Group[Any]] = Group[campaign.bodies["monster"]]  # type: ignore[name-defined]
    return kind.checked({"name": name, "monster": monster, **more})


def with_monsters(
    campaign: Campaign, encounter: Entry[Encounter[Any]], monsters: list[Entry[Any]], count: int = 1
) -> Entry[Encounter[Any]]:
    """With so many more of each. An unchanged copy that is there already just grows."""
    groups = list(encounter.body.groups)
    for monster in monsters:
        new = group_of(campaign, monster.name, monster.body, origin=monster.id, count=count)
        for index, group in enumerate(groups):
            if group.but(count=count) == new:
                groups[index] = group.edited({"count": group.count + count})
                break
        else:
            groups.append(new)
    return encounter.edited(groups=groups)


def quick_encounter(campaign: Campaign, line: str) -> Entry[Encounter[Any]]:
    """An encounter that is not stored, for a line such as "3 orcs MR 24 armour 2"."""
    groups = [_quick_group(campaign, foes) for foes in read_line(line)]
    name = listed(g.name if g.count == 1 else f"{g.name} × {g.count}" for g in groups)
    body: Any = campaign.bodies["encounter"].checked({"groups": groups})
    return Entry("encounter", name, body)


def _quick_group(campaign: Campaign, foes: Foes) -> Group[Any]:
    bestiary = {monster.name.casefold(): monster for monster in campaign.entries("monster")}
    names = (name.casefold() for name in (foes.written, *singulars(foes.written)))
    known = next((bestiary[name] for name in names if name in bestiary), None)
    name = known.name if known else foes.name
    with about(name):
        kind: Any = campaign.bodies["monster"]
        monster = kind.from_figures(foes.figures, known.body if known else None)
        return group_of(campaign, name, monster, origin=known and known.id, count=foes.number)


def enlist(
    campaign: Campaign,
    name: str,
    sheet: Any,
    side: Side,
    settings: Settings | None = None,
    **more: Any,
) -> Combatant:
    """A sheet's combatant, whose spells give the campaign's effects as they are today."""
    settings = settings or campaign.settings
    options = ruleset_of(settings).options(settings)
    combatant: Combatant = sheet.combatant(name, side, options).but(**more)
    if not (spells := getattr(combatant, "spells", ())):
        return combatant
    effects = {e.name.casefold(): e.body.named(e.name) for e in campaign.entries("effect")}
    readied = (
        s.but(effect=effects.get(s.effect.name.casefold(), s.effect)) if s.effect else s
        for s in spells
    )
    return combatant.but(spells=tuple(readied))


def muster(campaign: Campaign, groups: Iterable[Group[Any]]) -> list[tuple[Combatant, int]]:
    return [
        (
            enlist(
                campaign, g.name, g.monster, g.side, origin=g.origin, rear=g.rear, hidden=g.hidden
            ),
            g.count,
        )
        for g in groups
    ]


def opening(campaign: Campaign, encounter: Encounter[Any]) -> Fight:
    """The fight as it would begin now."""
    party = [
        (
            enlist(
                campaign,
                c.name,
                c.body,
                "party",
                encounter.settings,
                origin=c.id,
                rear=c.id in encounter.rear,
            ),
            1,
        )
        for c in party_of(campaign, encounter)
    ]
    if not party and all(group.side == "foes" for group in encounter.groups):
        raise Refusal("Nobody is in the party. Choose a character who is able to fight.")
    if all(group.side == "party" for group in encounter.groups):
        raise Refusal("There are no foes yet. Add a monster.")
    combatants = numbered(party + muster(campaign, encounter.groups))
    return start(encounter.settings or campaign.settings, combatants)


def start_fight(campaign: Campaign, encounter: Entry[Encounter[Any]]) -> Entry[FightRecord]:
    fight = opening(campaign, encounter.body)
    name = unused_name(encounter.name, (other.name for other in campaign.entries("fight")))
    entry = Entry("fight", name, FightRecord(started=now()))
    party = [character.id for character in party_of(campaign, encounter.body)]
    remembered = campaign.own_entry.edited(last_party=party)
    page = first_page(entry.id, fight, campaign.preferences.real_dice)
    campaign.store(f"start {name}", [entry, remembered], also=page)
    return entry


def reinforcements(campaign: Campaign, fight: Fight, line: str, side: Side) -> Reinforce:
    """From a quick fight's line, or a character's name. No number is used twice."""
    named = (
        c for c in campaign.entries("character") if c.name.casefold() == line.strip().casefold()
    )
    if character := next(named, None):
        if any(c.origin == character.id for c in fight.combatants):
            raise Refusal(f"{character.name} is in the fight already")
        joining = [
            (
                enlist(
                    campaign,
                    character.name,
                    character.body,
                    side,
                    fight.settings,
                    origin=character.id,
                ),
                1,
            )
        ]
    else:
        groups = quick_encounter(campaign, line).body.groups
        joining = muster(campaign, (group.but(side=side) for group in groups))
    taken = [*fight.departed, *(name for c in fight.combatants for name in (c.id, c.name))]
    return Reinforce(combatants=tuple(c.to_file() for c in numbered(joining, taken)))
