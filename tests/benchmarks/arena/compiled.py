"""Contests by `games.training.compiled`, imported only when they are wanted."""

import runpy

import numpy as np

from games.bots.weights import NETWORKS
from games.training.compiled.expert import new_mind
from games.training.compiled.networks import matrices_of
from games.training.compiled.players import Style, play_out
from games.training.compiled.table import new_tables
from games.training.compiled.views import compiled_expert
from games.training.sparring import hands_at, seeded


def is_an_expert(name):
    return name == "expert" or name.endswith(".py")


def networks_of(name):
    return runpy.run_path(name)["NETWORKS"] if name.endswith(".py") else NETWORKS


def style_of(name):
    return Style.EXPERT if is_an_expert(name) else Style.__members__.get(name.upper())


def seated(name):
    """To play by the real rules."""
    return compiled_expert(networks_of(name))


def shares_won(player, opponent, pairs, target, seed):
    """Of each pair of matches on the same decks, with the seats swapped."""
    dealt, won = new_tables(pairs, seeded(seed), target), []
    for seat, names in enumerate([(player, opponent), (opponent, player)]):
        tables, styles = dealt.copy(), [int(style_of(name)) for name in names]
        minds = [new_mind(matrices_of(networks_of(name))) for name in names]
        for place in hands_at(tables):
            play_out(tables[place], *styles, *minds)
        won.append(tables["score"][:, seat] >= target)
    return np.mean(won, axis=0).tolist()
