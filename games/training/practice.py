"""The expert playing for practice, and keeping every option that it weighed."""

import random
from functools import partial
from typing import NamedTuple

import numpy as np

from games.bots.expert import Deliberation, Option, Sequel, is_worth_a_look
from games.bots.network import Networks
from games.bots.regular import draw
from games.bots.stakes import bands_filled
from games.rules.entries import Move
from games.rules.hand import Hand, Phase
from games.rules.melds import best_melds
from games.rules.showdown import Result, Showdown, showdown
from games.rules.view import SeatView
from games.training.descent import Table
from games.training.matches import Player, play_match
from games.training.sparring import lucky_deal, pick_match

EXPLORES = 0.08  # the share of decisions in which it tries one of its runners-up
SELF_PLAY = 0.2  # the share of matches against itself, once it needs no teacher


class Decision(NamedTuple):
    options: list[Option]
    chosen: int
    stakes: list[float]


class Experience(NamedTuple):
    """Decisions in the order of play. Each one's options stand together."""

    playing_on: Table  # features, for each option that plays on
    knocking: Table  # features, for each knock
    knock_results: Table  # what each knock would have scored, whether it was made or not
    sequels: Table  # for each option
    decisions: Table  # how many options, which was chosen, and how many decisions the hand had left
    stakes: Table  # for each decision
    results: Table  # for each decision, how its hand ended


class Pupil:
    """Follows `teacher`, if there is one, where the teacher's move is among its options."""

    def __init__(self, networks: Networks, teacher: Player | None) -> None:
        self.networks, self.teacher = networks, teacher
        self.decisions: list[Decision] = []

    def __call__(self, view: SeatView, rng: random.Random) -> Move:
        if view.phase is not Phase.DISCARD and not is_worth_a_look(view):
            return draw(view, take_upcard=False)
        thought = Deliberation(view, self.networks)
        moves = [option.move for option in thought.options]
        lesson = self.teacher and self.teacher(view, rng)
        chosen = moves.index(lesson) if lesson in moves else 0
        if rng.random() < EXPLORES:
            chosen = rng.randrange(min(len(moves), 4))
        self.decisions.append(Decision(thought.options, chosen, thought.stakes))
        return moves[chosen]


def practise(networks: Networks, seeds: list[str], *, taught: bool) -> Experience:
    columns: list[list[object]] = [[] for _ in Experience._fields]
    playing_on, knocking, knock_results, sequels, decisions, stakes, results = columns
    for seed in seeds:
        opponent, rules = pick_match(seed)
        pupil = Pupil(networks, pick_match(f"{seed} teacher")[0] if taught else None)
        rng = random.Random(f"{seed} seating")
        seat = rng.randrange(2)
        if not taught and rng.random() < SELF_PLAY:
            opponent = Pupil(networks, None)
        players: list[Player] = [opponent, pupil] if seat else [pupil, opponent]
        pending: list[Decision] = []
        for position in play_match(players, rules, seed, partial(lucky_deal, seat)):
            hand = position.hand
            assert hand is not None
            if pupil.decisions:
                pending.append(pupil.decisions.pop())
                for option in pending[-1].options:
                    sequels.append(option.sequel)
                    if option.sequel is Sequel.PLAY_ON:
                        playing_on.append(option.features)
                    elif option.sequel is Sequel.KNOCK:
                        shown = showdown(option.kept, best_melds(option.kept), hand.held[1 - seat])
                        knocking.append(option.features)
                        knock_results.append(bands_filled(_knocker_points(shown)))
            if hand.phase is Phase.OVER:
                for left, decision in zip(range(len(pending))[::-1], pending, strict=True):
                    decisions.append((len(decision.options), decision.chosen, left))
                    stakes.append(decision.stakes)
                    results.append(bands_filled(_points(hand, seat)))
                pending.clear()
    return Experience(*(np.array(column, np.float32) for column in columns))


def _knocker_points(shown: Showdown) -> int:
    return -shown.points if shown.result is Result.UNDERCUT else shown.points


def _points(hand: Hand, seat: int) -> int:
    if hand.showdown is None:
        return 0
    return _knocker_points(hand.showdown) * (1 if hand.turn == seat else -1)
