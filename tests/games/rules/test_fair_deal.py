from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest

from games.rules.cards import DECK
from games.rules.entries import Deal, write_entry
from games.rules.fair_deal import Seed, write_proof
from games.rules.record import RefusedEntry, replay
from games.rules.refusal import Refusal

SEED = Seed("secret", ("north", "south"))
SHUFFLES = 52 * 200


@pytest.fixture(scope="module")
def decks():
    return [SEED.deck(number) for number in range(1, SHUFFLES + 1)]


def deviations(counts, cells, freedom):
    """Pearson's chi-squared against equal cells, in standard deviations from its mean."""
    expected = counts.total() / cells
    chi_squared = sum(count**2 for count in counts.values()) / expected - counts.total()
    return (chi_squared - freedom) / sqrt(2 * freedom)


def test_every_deck_holds_each_card_once(decks):
    assert all(sorted(deck) == list(DECK) for deck in decks)


def test_every_card_is_as_likely_in_every_place(decks):
    counts = Counter(placed for deck in decks for placed in enumerate(deck))
    assert abs(deviations(counts, cells=52 * 52, freedom=52 * 51)) < 4


def test_every_card_is_as_likely_after_every_other(decks):
    counts = Counter(pair for deck in decks for pair in pairwise(deck))
    assert abs(deviations(counts, cells=52 * 51, freedom=51 * 51)) < 4


def test_the_remainder_of_a_byte_favours_no_place(decks):
    # 256 is 4 × 52 + 48, so a bare remainder would pick each of the last four cards a fifth less.
    count, chance = sum(deck[-1] >= 48 for deck in decks), 4 / 52
    assert abs(count - SHUFFLES * chance) < 3 * sqrt(SHUFFLES * chance * (1 - chance))


def test_either_seat_deals_first_as_often():
    dealers = [Seed(f"secret {number}").first_dealer() for number in range(2500)]
    assert abs(sum(dealers) - 1250) < 3 * 25


def test_the_secret_and_each_players_randomness_change_the_deck():
    seeds = [
        SEED,
        Seed("other", ("north", "south")),
        Seed("secret", ("other", "south")),
        Seed("secret", ("north", "other")),
        Seed("secret", ("south", "north")),
        Seed("secret", ("norths", "outh")),
    ]
    assert len({seed.deck(1) for seed in seeds}) == len(seeds)


def record(dealer, deck, **proof):
    return {"entries": [write_entry(Deal(dealer, deck))], "fair_deal": write_proof(SEED) | proof}


def test_a_record_is_checked_against_its_proof():
    dealer, deck = SEED.first_dealer(), SEED.deck(1)
    assert replay(record(dealer, deck)).hand.first_upcard == deck[20]
    for altered in (record(dealer, (*deck[:50], deck[51], deck[50])), record(1 - dealer, deck)):
        with pytest.raises(RefusedEntry, match="altered_deal"):
            replay(altered)


def test_a_secret_must_match_its_commitment():
    with pytest.raises(Refusal, match="wrong_secret"):
        replay(record(SEED.first_dealer(), SEED.deck(1), secret="other"))
