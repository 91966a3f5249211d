import random

from hypothesis import given

from games.bots.outs import loose_in, outs_of
from games.rules.cards import mask_of, parse_cards, total_value
from games.rules.deadwood import least_deadwood
from games.rules.melds import ALL_MELDS
from tests.games.rules.random_play import crowded_deck, seeded, seeds


def test_outs_do_not_turn_the_corner():
    assert outs_of(parse_cards("Qs Ks Ah 2h")) == parse_cards("Js 3h")


@seeded(100)
@given(seeds)
def test_an_out_is_the_one_card_that_a_meld_lacks(seed):
    hand = mask_of(random.Random(seed).sample(range(52), 10))
    lacking = {meld & ~hand for meld in ALL_MELDS}
    assert outs_of(hand) == sum(cards for cards in lacking if cards.bit_count() == 1)


@seeded(200)
@given(seeds)
def test_the_loose_cards_are_the_least_deadwood(seed):
    hand = mask_of(crowded_deck(random.Random(seed))[:11])
    loose = loose_in(hand)
    assert (total_value(loose), least_deadwood(hand ^ loose)) == (least_deadwood(hand), 0)
