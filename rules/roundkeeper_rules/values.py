"""The immutable values that everything else is made of, and how bad ones are refused."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

LARGEST = 1_000_000
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {word: number for number, word in enumerate(_WORDS, 1)}

Whole = Annotated[int, Field(strict=True, ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(strict=True, ge=0, le=LARGEST)]
Positive = Annotated[int, Field(strict=True, ge=1, le=LARGEST)]
Flag = Annotated[bool, Field(strict=True)]
Name = Annotated[str, StringConstraints(strict=True, pattern=r"\S")]


class Refusal(Exception):
    """Bad input or a forbidden move. Its text is for the GM, and nothing has changed."""


@contextmanager
def about(place: str) -> Iterator[None]:
    """Put the place in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        refusal.args = (f"{place}: {refusal}",)
        raise


_new, _set = object.__new__, object.__setattr__


class Value(BaseModel):
    # Building validators on first use keeps them out of the start-up time.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with changes that the caller knows to be valid."""
        # By hand, since model_copy takes four times as long, and the odds make millions.
        copy = _new(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy

    def edited(self, changes: Mapping[str, Any]) -> Self:
        """A copy with changes that came from a user, or a Refusal."""
        return self.checked({**dict(self), **changes})

    def as_keys(self) -> dict[str, Any]:
        """As a fight file has it: plain JSON values, without the defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def checked(cls, data: Any) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise Refusal(explain(error)) from None


class Term(NamedTuple):
    label: str
    value: int


class Figure(NamedTuple):
    """A derived number that can say where it comes from."""

    label: str
    terms: tuple[Term, ...]
    overridden: bool = False

    @property
    def value(self) -> int:
        total = 0
        for _, value in self.terms:
            total += value
        return total

    def explained(self) -> str:
        """Such as "Adds 6 = STR +3, LK +1, DEX +2"."""
        terms = list_terms(self.terms)
        return f"{self.label} {self.value}" + (f" = {terms}" if terms else "")

    def plus(self, label: str, value: int) -> "Figure":
        if not value:
            return self
        return Figure(self.label, (*self.terms, Term(label, value)), self.overridden)

    def at_least(self, floor: int) -> "Figure":
        return self.plus(f"never below {floor}", max(0, floor - self.value))

    def at_most(self, ceiling: int) -> "Figure":
        return self.plus(f"never above {ceiling}", min(0, ceiling - self.value))


def stated(label: str, value: int) -> Figure:
    return Figure(label, (Term("stated", value),), overridden=True)


def list_terms(terms: Iterable[Term]) -> str:
    return ", ".join(f"{label} {value:+}" for label, value in terms if value)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only unlikely or likely."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def in_short(names: Sequence[str]) -> str:
    return listed(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} more"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


_CAUSES = {
    "extra_forbidden": "unknown key",
    "missing": "is missing",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "string_pattern_mismatch": "must not be empty",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "model_attributes_type": "must be an object",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "literal_error": "must be {expected}",
    "union_tag_invalid": "kind must be one of {expected_tags}",
    "union_tag_not_found": "kind is missing",
    "value_error": "{error}",
}


def cause(problem: ErrorDetails) -> str:
    wording = _CAUSES.get(problem["type"])
    return wording.format(**problem.get("ctx", {})) if wording else problem["msg"]


def explain(error: ValidationError) -> str:
    """The first problem, as one plain line that starts with its place."""
    problem = error.errors()[0]
    place = ".".join(str(part) for part in problem["loc"] if part != "[key]")
    return f"{place}: {cause(problem)}" if place else cause(problem)
