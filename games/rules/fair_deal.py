"""Decks that follow from a secret and the players' randomness: docs/programmers/fair-deal.md."""

import hashlib
import hmac
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from games.rules.cards import DECK, Card
from games.rules.entries import Deal, Seat
from games.rules.position import Position
from games.rules.refusal import Refusal

SCHEME = 1  # of new matches. A match keeps its own, so every earlier one must go on working.


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def commitment(secret: str) -> str:
    return sha256(secret)


@dataclass(frozen=True, slots=True)
class Seed:
    secret: str
    entropy: tuple[str, str] = ("", "")  # by seat
    scheme: int = SCHEME

    def _bytes(self, hand_number: int) -> Iterator[int]:
        key = self.secret.encode(errors="replace")
        prefix = f"ginclub-{self.scheme}:{sha256(self.entropy[0])}:{sha256(self.entropy[1])}"
        for block in count():
            yield from hmac.digest(key, f"{prefix}:{hand_number}:{block}".encode(), "sha256")

    def first_dealer(self) -> Seat:
        return next(self._bytes(0)) % 2

    def deck(self, hand_number: int) -> tuple[Card, ...]:
        """A Fisher-Yates shuffle. Hands count from 1."""
        stream, deck = self._bytes(hand_number), list(DECK)
        for size in range(52, 1, -1):
            # Bytes past the last whole multiple of `size` would favour the low places.
            place = next(byte for byte in stream if byte < 256 - 256 % size) % size
            deck[size - 1], deck[place] = deck[place], deck[size - 1]
        return tuple(deck)

    def next_deal(self, position: Position) -> Deal:
        dealer = position.next_dealer
        deck = self.deck(position.hands_dealt + 1)
        return Deal(self.first_dealer() if dealer is None else dealer, deck)


def write_proof(seed: Seed) -> dict[str, Any]:
    return {
        "scheme": seed.scheme,
        "commitment": commitment(seed.secret),
        "secret": seed.secret,
        "entropy": list(seed.entropy),
    }


def read_proof(data: object) -> Seed:
    match data:
        case {"scheme": scheme, "commitment": str(shown), "secret": str(secret),
              "entropy": [str(first), str(second)]} if scheme in range(1, SCHEME + 1):  # fmt: skip
            if commitment(secret) != shown.strip().lower():
                raise Refusal("wrong_secret")
            return Seed(secret, (first, second), int(scheme))
    raise Refusal("malformed_proof")
