"""What each play in practice turned out to be worth, by Q(λ).

A hand's result is mostly luck, so the target leans on the forecast at the next decision. That
is the forecast of the best option, whichever was played, so old and exploring play stays useful.
"""

import numpy as np

from games.bots.expert import Sequel
from games.training.descent import Table, Trainee
from games.training.practice import Experience

LAMBDA = 0.5


def examples(past: Experience, playing_on: Trainee, knocking: Trainee) -> tuple[Table, Table]:
    """The features and the target of every chosen option that played on."""
    plays_on = past.sequels == Sequel.PLAY_ON
    forecasts = np.zeros((len(past.sequels), past.stakes.shape[1]), np.float32)
    forecasts[plays_on] = playing_on.predict(past.playing_on)
    forecasts[past.sequels == Sequel.KNOCK] = knocking.predict(past.knocking)

    counts, choices, left = past.decisions.astype(int).T
    firsts = np.cumsum(counts) - counts
    worths = (forecasts * np.repeat(past.stakes, counts, axis=0)).sum(axis=1)
    places = np.arange(counts.max())
    options = firsts[:, None] + np.minimum(places, counts[:, None] - 1)
    best, chosen = firsts + worths[options].argmax(axis=1), firsts + choices

    targets = np.where(plays_on[chosen, None], past.results, forecasts[chosen])
    for distance in range(1, left.max() + 1):
        now = np.flatnonzero(left == distance)
        surprise = targets[now + 1] - forecasts[chosen[now + 1]]
        targets[now] = forecasts[best[now + 1]] + LAMBDA * surprise

    rows = np.cumsum(plays_on) - 1
    return past.playing_on[rows[chosen[plays_on[chosen]]]], targets[plays_on[chosen]]
