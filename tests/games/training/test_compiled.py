"""The compiled code against the plain Python that serves.

It runs uncompiled on a small sample here. With NUMBA_DISABLE_JIT=0 it is compiled, on a larger one.
"""

import random
import runpy
from dataclasses import replace

import numpy as np
import pytest

from games.bots import regular
from games.bots.expert import Deliberation
from games.bots.mistakes import Kind, Opponent, Stage
from games.bots.weights import NETWORKS
from games.coach.judging.assessments import is_a_choice
from games.coach.judging.costs import Comparison
from games.coach.judging.reasons import find_fault
from games.rules.cards import cards_in
from games.rules.deadwood import least_deadwood
from games.rules.entries import Action, Deal
from games.rules.hand import Phase
from games.rules.melds import arrangements, best_melds, open_ends
from games.rules.position import apply, start
from games.rules.showdown import showdown
from games.rules.variants import Rules, Variant
from games.rules.view import seat_view
from games.training import calibration, rounds, sparring
from games.training.compiled import judging, players
from games.training.compiled.expert import new_mind
from games.training.compiled.hands import MISTAKE
from games.training.compiled.jit import IS_OFF
from games.training.compiled.networks import matrices_of
from games.training.compiled.players import Style
from games.training.compiled.table import DISCARD, LEAVE, OVER, TAKE, new_tables, play
from games.training.compiled.views import move_of, table_of
from games.training.descent import Trainee
from games.training.sparring import EAGER, hands_at, seeded
from games.training.survey import survey
from games.training.weights_file import write_calibration
from tests.benchmarks.arena.contest import player_named

TARGET = 1 if IS_OFF else 100
KINDS = [*Kind, None]
PLAIN = {
    Style.CAUTIOUS: lambda view, rng: regular.play(view, min(view.stock // 4, view.knock_limit)),
    Style.HOLDING_OUT: lambda view, rng: regular.play(view, 0),
}


class Whim(random.Random):
    """Gives the novice the roll that a table would."""

    def __init__(self, table):
        self.dice = int(table["dice"][1])

    def random(self):
        return ((self.dice * 6364136223846793005 + 1442695040888963407) >> 32) % 2**32 / 2**32


def deal_of(table):
    hands = [int(table["held"][seat]) for seat in (table["turn"], table["dealer"])]
    cards = [card for hand in hands for card in range(52) if hand >> card & 1]
    return Deal(int(table["dealer"]), (*cards, *table["deck"][31::-1].tolist()))


def check_judging(table, view, move, mind):
    thought, found = Deliberation(view, NETWORKS), mind.thoughts[0]
    for seen in (table_of(view), table):
        kind, cost, _played, better = judging.judge(seen, move, mind)
        for option in thought.options:
            same = (found["kept"] == option.kept) & (found["sequels"] == option.sequel)
            features = found["features"][same.argmax()][: len(option.features)]
            assert features == pytest.approx(np.array(option.features, float), abs=0.005)
            assert found["worths"][same.argmax()] == pytest.approx(option.worth, abs=0.001)
    comparison = Comparison(thought, move_of(view, move))
    assert cost == pytest.approx(comparison.cost, abs=0.1)
    if cost < 1:
        return None
    finding = find_fault(comparison, Opponent.PERSON)
    assert KINDS[kind] == (finding and finding.kind)
    assert move_of(view, found["moves"][better]) == comparison.better.move
    return KINDS[kind]


def as_shown(move, position, table):
    """Between melds that leave the same deadwood and as many layoffs, the two may differ."""
    if move.action is not Action.KNOCK:
        return move
    kept, theirs = position.hand.held[move.seat] ^ 1 << move.card, position.hand.held[1 - move.seat]

    def offered(melds):
        return len({card for meld in melds for card in cards_in(open_ends(meld) & ~kept)})

    return next(
        replace(move, melds=melds)
        for melds in arrangements(kept, least_deadwood(kept))
        if offered(melds) == offered(best_melds(kept))
        and showdown(kept, melds, theirs).defender.deadwood == table["left"][1 - move.seat]
    )


def check_a_match(styles, variant, mind):
    """Both tables play the same decks, and at times a play at random."""
    rng, kinds, position = random.Random(0), set(), start(Rules(TARGET, variant))
    tables = new_tables(1, seeded(str(styles)), TARGET)
    tables["oklahoma"], table = variant is Variant.OKLAHOMA, tables[0]
    for _ in hands_at(tables):
        position = apply(position, deal_of(table))
        while table["phase"] != OVER:
            view, style = seat_view(position, position.turn), styles[table["turn"]]
            plain = PLAIN.get(style) or player_named(style.name.lower())
            wanted = plain(view, Whim(table))
            move = players.choose(table, int(style), mind)
            assert move_of(view, move) == wanted
            if view.phase is not Phase.STOCK and rng.random() < 0.1:
                discards = table["phase"] == DISCARD
                move = players.any_discard(table) if discards else TAKE + LEAVE - move
            if view.seat == 0 and is_a_choice(view, move_of(view, move)):
                kinds.add(check_judging(table, view, move, mind))
            play(table, move)
            position = apply(position, as_shown(move_of(view, move), position, table))
        assert tuple(table["score"]) == position.sheet.games[0].points
    assert position.ended_by
    return kinds


pytestmark = pytest.mark.filterwarnings("ignore:overflow")  # the dice wrap round


@pytest.mark.slow
def test_the_compiled_code_plays_and_judges_as_the_plain_does():
    mind, kinds = new_mind(matrices_of(NETWORKS)), set()
    for style in Style:
        variant = Variant.OKLAHOMA if style is Style.COLLECTOR else Variant.CLASSIC
        kinds |= check_a_match((style, Style((style + 3) % len(Style))), variant, mind)
    assert len(kinds - {None}) >= (4 if IS_OFF else 7), kinds


@pytest.mark.slow
def test_a_short_training_is_repeatable_and_has_the_shipped_shapes(monkeypatch, tmp_path):
    monkeypatch.setattr(sparring, "TARGETS", {1: 1})
    monkeypatch.setattr(sparring, "BEST_OF", {1000: 1})
    for name, size in {
        "WATCHED_MATCHES": 2,
        "OPENING": [(EAGER, 2)],
        "ROUNDS": [(EAGER, 2)],
    }.items():
        monkeypatch.setattr(rounds, name, size)
    monkeypatch.setattr(calibration, "MATCHES", 1)
    monkeypatch.setattr(calibration, "DEALS", 20)
    fit = Trainee.fit
    monkeypatch.setattr(Trainee, "fit", lambda *data, steps, rate: fit(*data, steps=5, rate=rate))
    networks = rounds.train(seeded("test"))
    assert rounds.train(seeded("test")) == networks
    assert shapes(networks) == shapes(NETWORKS)

    a_knock = {(Kind.KNOCKING_EARLY, Stage.LATE): np.zeros(1, MISTAKE)}  # so few matches have none
    monkeypatch.setattr(calibration, "survey", lambda *terms: survey(*terms) | a_knock)
    made = calibration.calibrate(NETWORKS)
    write_calibration(made, tmp_path / "calibration.py")
    written = runpy.run_path(str(tmp_path / "calibration.py"))
    assert written["SCALES"] == made.scales
    assert written["AVERAGE_DEAL"] == pytest.approx(9.1, abs=6)
    assert made.scales["expert"]["gin"] == (None, None, None)  # too few plays to show anything


def shapes(networks):
    return [[np.shape(layer) for layer in network.layers] for network in networks]
