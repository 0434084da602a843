"""From a prepared encounter, or one typed line, to a fight."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any

from roundkeeper_db.campaign import Campaign
from roundkeeper_db.entries import Encounter, Entry, FightRecord, Group, now, unused_name
from roundkeeper_rules.dice_box import read_handful
from roundkeeper_rules.effects import Effect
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
    campaign: Campaign,
    encounter: Entry[Encounter[Any]],
    monsters: list[Entry[Any]],
    count: int | str = 1,
) -> Entry[Encounter[Any]]:
    """With so many more of each. An unchanged copy that is there already just grows."""
    groups = list(encounter.body.groups)
    for monster in monsters:
        new = with_count(
            group_of(campaign, monster.name, monster.body, origin=monster.id), str(count)
        )
        for index, group in enumerate(groups):
            if group.but(count=new.count) == new and not (
                encounter.body.wandering or new.count_dice
            ):
                groups[index] = group.edited({"count": group.count + new.count})
                break
        else:
            groups.append(new)
    return encounter.edited(groups=groups)


def quick_encounter(campaign: Campaign, line: str) -> Entry[Encounter[Any]]:
    """An encounter that is not stored, for a line such as "3 orcs MR 24 armour 2"."""
    groups = [_quick_group(campaign, foes) for foes in read_line(line)]
    name = listed(g.name if g.count == 1 else f"{g.name} × {g.count}" for g in groups)
    body: Any = campaign.bodies["encounter"].checked({"groups": groups, "usual_orders": False})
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


def _given_orders(combatant: Combatant, keys: dict[str, Any]) -> Combatant:
    """A spell is found again by its name, as its cost may have changed since."""
    order: Any = type(combatant.orders).checked(keys)
    if order.action == "cast":
        spells: Any = getattr(combatant, "spells", ())
        order = next(
            (order.but(spell=s) for s in spells if s.name == order.spell.name), combatant.orders
        )
    return combatant.but(orders=order)


def roll_call(
    campaign: Campaign, encounter: Encounter[Any]
) -> dict[str | int, tuple[Combatant, int]]:
    """Each character by its id and each row by its place, with its standing orders and number."""

    def ordered(combatant: Combatant, sheet: Any, keys: dict[str, Any] | None) -> Combatant:
        if keys is not None:
            return _given_orders(combatant, keys)
        return (
            combatant.but(orders=sheet.usual_order(combatant))
            if encounter.usual_orders
            else combatant
        )

    called: dict[str | int, tuple[Combatant, int]] = {}
    for c in party_of(campaign, encounter):
        enlisted = enlist(
            campaign,
            c.name,
            c.body,
            "party",
            encounter.settings,
            origin=c.id,
            rear=c.id in encounter.rear,
        )
        called[c.id] = ordered(enlisted, c.body, encounter.orders.get(c.id)), 1
    for place, (combatant, count) in enumerate(muster(campaign, encounter.groups)):
        group = encounter.groups[place]
        called[place] = ordered(combatant, group.monster, group.orders), count
    return called


def opening(campaign: Campaign, encounter: Encounter[Any]) -> Fight:
    """The fight as it would begin now."""
    called = list(roll_call(campaign, encounter).values())
    if all(combatant.side == "foes" for combatant, _ in called):
        raise Refusal("Nobody is in the party. Choose a character who is able to fight.")
    if all(combatant.side == "party" for combatant, _ in called):
        raise Refusal("There are no foes yet. Add a monster.")
    combatants = numbered(called)
    fight = start(
        encounter.settings or campaign.settings,
        (c.but(orders=type(c.orders)()) for c in combatants),
    )
    # Orders that were given for another day may no longer make sense.
    ruleset, ordered = ruleset_of(fight.settings), list(fight.combatants)
    for place, combatant in enumerate(combatants):
        with suppress(Refusal):
            ruleset.vet_order(fight, ordered[place], combatant.orders, standing=True)
            ordered[place] = ordered[place].but(orders=combatant.orders)
    return fight.but(combatants=tuple(ordered))


def with_count(group: Group[Any], text: str) -> Group[Any]:
    """A number, or dice such as "2d6"."""
    try:
        handful = read_handful(text)
    except Refusal:
        raise Refusal("Count must be a number, or dice such as 2d6") from None
    count = max(1, round(handful.mean)) if handful.dice else handful.adds
    return group.edited(
        {"count": count, "count_dice": text.replace(" ", "") if handful.dice else ""}
    )


def rolled_up(encounter: Entry[Encounter[Any]], random: Random) -> Entry[Encounter[Any]]:
    """With every count rolled. Of a wandering table, one row is left."""
    groups = list(encounter.body.groups)
    if encounter.body.wandering and groups:
        groups = random.choices(groups, [group.weight for group in groups])
        encounter = encounter.but(name=f"{encounter.name}: {groups[0].name}")
    for place, group in enumerate(groups):
        if group.count_dice:
            count = max(1, read_handful(group.count_dice).throw(random)[0])
            groups[place] = group.edited({"count": count, "count_dice": ""})
    return encounter.edited(groups=groups, wandering=False)


def at_rating(monster: Entry[Any], rating: int) -> Entry[Any]:
    """A new entry like this one, at another Monster Rating or Health."""
    body = monster.body.at_rating(rating)
    return Entry("monster", f"{monster.name} ({body.rating_label} {rating})", body, monster.tags)


def start_fight(campaign: Campaign, encounter: Entry[Encounter[Any]]) -> Entry[FightRecord]:
    from roundkeeper_db.journal import first_page

    encounter = rolled_up(encounter, Random())
    fight = opening(campaign, encounter.body)
    name = unused_name(encounter.name, (other.name for other in campaign.entries("fight")))
    entry = Entry("fight", name, FightRecord(started=now()))
    party = [character.id for character in party_of(campaign, encounter.body)]
    remembered = campaign.own_entry.edited(last_party=party)
    page = first_page(entry.id, fight, campaign.preferences.real_dice)
    campaign.store(f"start {name}", [entry, remembered], also=page)
    return entry


def reinforcements(
    campaign: Campaign, fight: Fight, line: str, side: Side, late: bool
) -> Reinforce:
    """From a quick fight's line, or a character's name. No number is used twice.

    Those who come `late`, when the round's dice are down, do not strike in it.
    """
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
    if late:
        arriving = Effect(name="Arriving", rounds=1, cannot_act=True)
        joining = [(c.but(effects=(*c.effects, arriving)), count) for c, count in joining]
    taken = [*fight.departed, *(name for c in fight.combatants for name in (c.id, c.name))]
    return Reinforce(combatants=tuple(c.to_file() for c in numbered(joining, taken)))
