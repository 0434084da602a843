import json
from pathlib import Path

import pytest

from fighting import report
from roundkeeper_rules.registry import RULESETS

CASES = json.loads((Path(__file__).parent / "fights.json").read_text(encoding="utf-8"))
CASES = [
    case
    for case in CASES
    if case["fight"]["ruleset"] in RULESETS
    and "maneuver" not in str(case)
    and "move" not in str(case)
]


@pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
def test_worked_fight(case):
    result = report(case["fight"])
    found = result | result["rounds"][-1]
    for key, expected in case["expect"].items():
        if key in ("status", "ap"):
            assert {name: found[key][name] for name in expected} == expected
        else:
            assert found[key] == expected
