"""The rules that two players agree on before they sit down."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.rules.cards import Card, rank_of, suit_of, value_of
from games.rules.refusal import Refusal, excerpt

RANGES = {
    "target": (1, 500),
    "big_gin_bonus": (0, 500),
    "streak_bonus": (0, 500),
    "hands_at_once": (1, 8),
}


class Variant(StrEnum):
    CLASSIC = "classic"
    OKLAHOMA = "oklahoma"
    HOLLYWOOD = "hollywood"


@dataclass(frozen=True, slots=True)
class Rules:
    target: int = 100
    variant: Variant = Variant.CLASSIC
    double_spades: bool = False
    big_gin_bonus: int = 0
    streak_bonus: int = 0
    hands_at_once: int = 1

    @property
    def game_count(self) -> int:
        return 3 if self.variant is Variant.HOLLYWOOD else 1

    def knock_limit(self, first_upcard: Card) -> int:
        if self.variant is not Variant.OKLAHOMA:
            return 10
        return value_of(first_upcard) if rank_of(first_upcard) else 0

    def multiplier(self, first_upcard: Card) -> int:
        return 2 if self.double_spades and suit_of(first_upcard) == 0 else 1


def write_rules(rules: Rules) -> dict[str, Any]:
    return {
        "target": rules.target,
        "variant": rules.variant.value,
        "double_spades": rules.double_spades,
        "big_gin_bonus": rules.big_gin_bonus,
        "streak_bonus": rules.streak_bonus,
        "hands_at_once": rules.hands_at_once,
    }


def read_rules(data: object) -> Rules:
    """A missing rule takes its default. An unknown one is refused: it could change the score."""
    if not isinstance(data, dict):
        raise Refusal("not_an_object", field="rules")
    return Rules(**{key: _read_rule(key, value) for key, value in data.items()})


def _read_rule(key: str, value: object) -> Any:
    if key in RANGES:
        low, high = RANGES[key]
        if type(value) is not int or not low <= value <= high:
            raise Refusal("out_of_range", field=key, low=low, high=high)
        return value
    if key == "variant":
        return read_choice(Variant, key, value)
    if key == "double_spades":
        if not isinstance(value, bool):
            raise Refusal("not_a_choice", field=key, choices="true, false")
        return value
    raise Refusal("unknown_rule", value=excerpt(key), choices=", ".join(write_rules(Rules())))


def read_choice(choices: type[StrEnum], field: str, value: object) -> Any:
    try:
        return choices(value.strip().lower() if isinstance(value, str) else "")
    except ValueError:
        raise Refusal("not_a_choice", field=field, choices=", ".join(choices)) from None
