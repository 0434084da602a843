"""Every ruleset, by id."""

from roundkeeper_rules.fight import Settings
from roundkeeper_rules.ruleset import Ruleset
from roundkeeper_rules.tnb.ruleset import Tankards
from roundkeeper_rules.tnt.standard import Standard
from roundkeeper_rules.values import Refusal, listed

RULESETS: dict[str, Ruleset] = {
    ruleset.id: ruleset
    for ruleset in (
        Standard(),
        Tankards(),
    )
}


def ruleset_of(settings: Settings) -> Ruleset:
    if settings.ruleset not in RULESETS:
        raise Refusal(f'ruleset: "{settings.ruleset}" is not {listed(RULESETS, "or")}')
    return RULESETS[settings.ruleset]
