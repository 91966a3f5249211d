import json
import random
from contextlib import suppress

from hypothesis import assume, given
from hypothesis import strategies as st

from games.rules.cards import DECK, NAMES, cards_in, mask_of, parse_card, total_value
from games.rules.deadwood import least_deadwood
from games.rules.entries import Action, Move, write_entry
from games.rules.fair_deal import Seed, write_proof
from games.rules.melds import best_melds, unmelded
from games.rules.position import apply
from games.rules.record import replay
from games.rules.refusal import Refusal
from games.rules.showdown import showdown
from games.rules.snapshot import read_outline, read_position, write_position
from games.rules.variants import Rules, write_rules
from games.rules.view import legal_moves, open_views
from tests.games.rules import brute_force
from tests.games.rules.random_play import any_rules, crowded_deck, random_match, seeded, seeds

PLAYS = [
    Move(action, seat, card)
    for seat in (0, 1)
    for action, cards in {
        Action.PASS: [None],
        Action.DRAW_STOCK: [None],
        Action.DRAW_UPCARD: [None],
        Action.DISCARD: [None, *DECK],
        Action.KNOCK: [None, *DECK],
    }.items()
    for card in cards
]
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text()
    | st.sampled_from([*NAMES[:4], *map(str, Action), "\ud800"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)  # fmt: skip


@seeded(30)
@given(any_rules, seeds)
def test_every_card_is_always_in_exactly_one_place(rules, seed):
    for _, position in random_match(rules, seed):
        for hand in (position.hand, *position.others):
            apart = [] if hand.knock_card is None else [hand.knock_card]
            held = [*cards_in(hand.held[0]), *cards_in(hand.held[1])]
            assert sorted([*held, *hand.stock, *hand.pile, *apart]) == list(DECK)


@seeded(15)
@given(any_rules, seeds)
def test_every_legal_play_applies_and_no_other_does(rules, seed):
    for _, position in random_match(rules, seed, entries=30):
        accepted = set()
        for move in PLAYS:
            with suppress(Refusal):
                apply(position, move)
                accepted.add(move)
        views = [view for seat in (0, 1) for view in open_views(position, seat)]
        assert accepted == {move for view in views for move in legal_moves(view)}


@seeded(20)
@given(any_rules, seeds)
def test_a_snapshot_comes_back_from_json_unchanged(rules, seed):
    for _, position in random_match(rules, seed):
        read = read_position(json.loads(json.dumps(write_position(position))))
        assert (read, open_views(read, 0)) == (position, open_views(position, 0))
        if position.turn is not None:
            waiting = sum(hand.turn == position.turn for hand in position.open_hands)
            upcard = position.hand.pile[-1] if position.hand.pile else None
            missed = tuple(seat.missed_last for seat in position.attendance)
            outline = (rules, position.sheet, position.hand.phase, upcard, waiting, missed)
            assert read_outline(write_position(position)) == outline


@seeded(20)
@given(any_rules, seeds)
def test_a_written_record_replays_to_the_same_position(rules, seed):
    entries, positions = zip(*random_match(rules, seed), strict=True)
    record = {"rules": write_rules(rules), "entries": [*map(write_entry, entries)]}
    assert replay(json.loads(json.dumps(record))) == positions[-1]


@seeded(200)
@given(seeds, st.sampled_from([10, 11]))
def test_the_solver_agrees_with_brute_force(seed, size):
    cards = crowded_deck(random.Random(seed))[:size]
    hand, least = mask_of(cards), brute_force.deadwood(frozenset(cards))
    assert least_deadwood(hand) == total_value(unmelded(hand, best_melds(hand))) == least


@seeded(200)
@given(seeds)
def test_layoffs_agree_with_brute_force(seed):
    deck = crowded_deck(random.Random(seed))
    knocker, defender = mask_of(deck[:10]), deck[10:20]
    assume(least_deadwood(knocker) > 0)
    melds = best_melds(knocker)
    least = brute_force.deadwood_after_layoffs(
        frozenset(defender), frozenset(frozenset(cards_in(meld)) for meld in melds)
    )
    assert showdown(knocker, melds, mask_of(defender)).defender.deadwood == least


@seeded(100)
@given(any_json)
def test_the_readers_raise_only_refusals_on_any_json(value):
    for read in (parse_card, replay):
        with suppress(Refusal):
            read(value)


def places(value):
    """Every container within a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(min(len(value), 3))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def sample_records():
    [deal] = [write_entry(entry) for entry, _ in random_match(Rules(), seed=0, entries=1)]
    knock = {"action": "knock", "seat": 1 - deal["dealer"], "card": "As", "melds": [["2s"]]}
    take = {"action": "draw_upcard", "seat": 1 - deal["dealer"], "by": "clock"}
    yield {"format": 1, "rules": write_rules(Rules()), "entries": [deal, take, knock]}
    yield {"fair_deal": write_proof(Seed("secret")), "entries": [deal]}


@seeded(100)
@given(any_json)
def test_a_record_with_any_json_in_any_place_raises_only_refusals(value):
    for record in sample_records():
        for container, key in list(places(record)):
            original, container[key] = container[key], value
            with suppress(Refusal):
                replay(record)
            container[key] = original
