"""The expert playing for practice, and keeping every option that it weighed."""

import random
from collections import defaultdict
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from games.bots.expert import Deliberation, Option, Sequel, is_worth_a_look
from games.bots.network import Features, Networks
from games.bots.regular import draw
from games.bots.stakes import bands_filled
from games.rules.cards import cards_in
from games.rules.entries import Move, Seat
from games.rules.hand import Hand, Phase
from games.rules.melds import best_melds
from games.rules.showdown import Result, Showdown, showdown
from games.rules.view import SeatView
from games.training.descent import Table
from games.training.matches import Player, play_match, random_deal
from games.training.sparring import Company, lucky_deal, pick_match

EXPLORES = 0.05  # the share of decisions in which it tries one of its runners-up
BLUNDERS = 0.01  # and in which it tries any discard at all, since the coach must cost those too


class Decision(NamedTuple):
    options: list[Option]
    chosen: int
    stakes: list[float]


class Experience(NamedTuple):
    """Decisions, hand by hand in the order of play. Each one's options stand together."""

    playing_on: Table  # features, for each option that plays on
    knocking: Table  # features, for each knock
    knock_results: Table  # what each knock would have scored, whether it was made or not
    sequels: Table  # for each option
    decisions: Table  # how many options, which was chosen, and how many decisions the hand had left
    stakes: Table  # for each decision
    results: Table  # for each decision, how its hand ended


class Pupil:
    def __init__(self, networks: Networks) -> None:
        self.networks = networks
        self.decisions: list[Decision] = []

    def __call__(self, view: SeatView, rng: random.Random) -> Move:
        whim = rng.random()
        blunders = whim < BLUNDERS
        if view.phase is Phase.STOCK or not (
            view.phase is Phase.DISCARD or blunders or is_worth_a_look(view)
        ):
            return draw(view, take_upcard=False)
        thought = Deliberation(view, self.networks)
        options = thought.options
        chosen = rng.randrange(min(len(options), 4)) if whim < BLUNDERS + EXPLORES else 0
        if blunders and view.phase is Phase.DISCARD:
            card = rng.choice([card for card in cards_in(view.held) if card != view.locked])
            options = [*options, thought.discard(card, thought.reading.wanted[card])]
            chosen = len(options) - 1
        self.decisions.append(Decision(options, chosen, thought.stakes))
        return options[chosen].move


class Journal:
    """Gathers the columns of an `Experience`."""

    def __init__(self) -> None:
        self.columns: dict[str, list[object]] = {name: [] for name in Experience._fields}

    def add_hand(self, turns: list[tuple[Decision, Hand]], result: Features) -> None:
        """Each decision comes with the hand as it stood, hidden cards included."""
        columns = self.columns
        for number, (decision, hand) in enumerate(turns, 1):
            for option in decision.options:
                columns["sequels"].append(option.sequel)
                if option.sequel is Sequel.PLAY_ON:
                    columns["playing_on"].append(option.features)
                elif option.sequel is Sequel.KNOCK:
                    shown = showdown(option.kept, best_melds(option.kept), hand.held[1 - hand.turn])
                    columns["knocking"].append(option.features)
                    columns["knock_results"].append(bands_filled(_knocker_points(shown)))
            left = len(turns) - number
            columns["decisions"].append((len(decision.options), decision.chosen, left))
            columns["stakes"].append(decision.stakes)
            columns["results"].append(result)


def practise(networks: Networks, company: Company, seeds: list[str]) -> Experience:
    journal = Journal()
    for seed in seeds:
        _practise_match(networks, company, seed, journal)
    return Experience(*(np.array(column, np.float32) for column in journal.columns.values()))


def _practise_match(networks: Networks, company: Company, seed: str, journal: Journal) -> None:
    (opponent, rules), pupil = pick_match(seed, company), Pupil(networks)
    rng = random.Random(f"{seed} seating")
    if rng.random() < company.self_play:
        positions = play_match([pupil, pupil], rules, seed, random_deal)
    else:
        seat = rng.randrange(2)
        players: list[Player] = [opponent, pupil] if seat else [pupil, opponent]
        positions = play_match(players, rules, seed, partial(lucky_deal, seat))

    unfinished: defaultdict[tuple[int, Seat], list[tuple[Decision, Hand]]] = defaultdict(list)
    for before, after in pairwise(positions):
        if pupil.decisions and (hand := before.hand):
            unfinished[hand.number, hand.turn].append((pupil.decisions.pop(), hand))
        if (hand := after.hand) and hand.phase is Phase.OVER:
            for seat in (0, 1):
                turns = unfinished.pop((hand.number, seat), [])
                journal.add_hand(turns, bands_filled(_points(hand, seat)))
    # Leaving out the hands that the match's end dropped would teach that all hands are short.
    for turns in unfinished.values():
        last, _hand = turns[-1]
        journal.add_hand(turns, last.options[last.chosen].forecast)


def _knocker_points(shown: Showdown) -> int:
    return -shown.points if shown.result is Result.UNDERCUT else shown.points


def _points(hand: Hand, seat: Seat) -> int:
    if hand.showdown is None:
        return 0
    return _knocker_points(hand.showdown) * (1 if hand.turn == seat else -1)
