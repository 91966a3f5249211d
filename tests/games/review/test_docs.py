from itertools import islice

from games.rules.cards import NAMES
from games.rules.fair_deal import Seed, commitment
from tests.games.review.samples import blocks, shuffle_vector

VECTOR = shuffle_vector()
DECKS = [deck.split() for deck in VECTOR["decks"]]


def test_the_club_deals_the_test_vector():
    seed = Seed(VECTOR["secret"], tuple(VECTOR["entropy"]))
    assert commitment(seed.secret) == VECTOR["commitment"]
    assert seed.first_dealer() == VECTOR["first_dealer"]
    assert [[NAMES[card] for card in seed.deck(hand)] for hand in (1, 2)] == DECKS


def test_the_printed_program_deals_the_test_vector():
    printed, given = {}, (VECTOR["secret"], VECTOR["entropy"])
    exec(*blocks("fair-deal.md", "python"), printed)
    assert bytes(islice(printed["stream"](*given, 1), 32)).hex() == VECTOR["first_block_of_hand_1"]
    assert printed["first_dealer"](*given) == VECTOR["first_dealer"]
    assert [printed["deck"](*given, hand) for hand in (1, 2)] == DECKS


def test_the_printed_record_gives_the_printed_output(replay):
    [record] = blocks("records.md", "json")
    assert [replay(record).out] == blocks("records.md", "text")
    assert blocks("records.md", "jsonl")[0].startswith(replay(record, "--json").out)
