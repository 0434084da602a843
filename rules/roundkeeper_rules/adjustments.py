"""The one rule for typing over a current value, on a sheet and in a fight."""

import re

from roundkeeper_rules.values import Refusal

RULE = "Type -4 or +5 to change it, or 10 or =10 to set it"

_TYPED = re.compile(r"\s*(=?)\s*([+-]?)\s*([0-9]{1,6})\s*")


def adjusted(current: int, text: str) -> int:
    """A sign makes a change. "=" or a bare number sets, so "=-3" is minus three."""
    match = _TYPED.fullmatch(text.replace("−", "-"))
    if not match:
        raise Refusal(RULE)
    equals, sign, digits = match.groups()
    number = int(sign + digits)
    return current + number if sign and not equals else number
