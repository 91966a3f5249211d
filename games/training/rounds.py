"""Training all four networks from nothing, in rounds of practice and study."""

import numpy as np
from rich.progress import track

from games.bots.network import Networks
from games.training import tells
from games.training.compiled.expert import KNOCKING_INPUTS, OUTCOMES, PLAYING_ON_INPUTS
from games.training.compiled.reading import HOLDING_INPUTS, WANTING_INPUTS
from games.training.descent import Trainee
from games.training.practice import Experience, practise
from games.training.returns import examples
from games.training.sparring import EAGER, STRONG

SHAPES = (
    (HOLDING_INPUTS, 10, 2),
    (WANTING_INPUTS, 8, 1),
    (PLAYING_ON_INPUTS, 48, 16, OUTCOMES),
    (KNOCKING_INPUTS, 16, OUTCOMES),
)
WATCHED_MATCHES = 3000
# Each round's company and matches. The first few are short, since the play is still poor.
OPENING = [(EAGER, 1000)] * 3
ROUNDS = [*[(STRONG, 2000)] * 3, *[(STRONG, 7000)] * 13, *[(EAGER, 7000)] * 5]
ROUNDS_REMEMBERED = 8
LAST_SWEEPS = 6


def study(past: list[Experience], playing_on: Trainee, knocking: Trainee, sweeps: int) -> None:
    knocks = np.vstack([batch.knocking for batch in past])
    results = np.vstack([batch.knock_results for batch in past])
    knocking.fit(knocks, results, steps=3000 * sweeps, rate=0.005)
    # Each sweep carries what is known of a hand's end a few decisions further back.
    for _ in range(sweeps):
        batches = [examples(batch, playing_on, knocking) for batch in past]
        features, targets = map(np.vstack, zip(*batches, strict=True))
        playing_on.fit(features, targets, steps=3000 + len(features) // 200, rate=0.003)


def train(rng: np.random.Generator) -> Networks:
    holding, wanting, playing_on, knocking = trainees = [Trainee.new(one, rng) for one in SHAPES]

    def networks() -> Networks:
        return Networks(*(trainee.network() for trainee in trainees))

    # It reads plain players first, and its own kind too once it can play.
    for title, rounds in (("Opening", OPENING), ("Practising", ROUNDS)):
        company = rounds[0][0]
        seen = list(tells.glimpses(networks(), company, WATCHED_MATCHES, rng))
        tells.learn_holding(holding, seen)
        tells.learn_wanting(wanting, seen, networks())
        past: list[list[Experience]] = []
        for company, matches in track(rounds, title):
            past = [*past, practise(networks(), company, matches, rng)][-ROUNDS_REMEMBERED:]
            study([batch for one in past for batch in one], playing_on, knocking, sweeps=2)
    study([batch for one in past for batch in one], playing_on, knocking, LAST_SWEEPS)
    return networks()
