"""Learning to read an opponent, from matches in which both hands can be seen."""

from collections.abc import Iterator

import numpy as np

from games.bots.network import Networks
from games.rules.cards import Card, cards_in
from games.training.compiled import reading
from games.training.compiled.expert import new_mind
from games.training.compiled.jit import Array
from games.training.compiled.masks import melds_with
from games.training.compiled.networks import matrices_of
from games.training.compiled.players import choose
from games.training.compiled.table import DISCARD, OVER, play
from games.training.descent import Trainee
from games.training.sparring import Company, hands_at, mixed_tables, pick

STEPS = 20_000

Glimpse = tuple[Array, Card]  # a table just before a discard, and the opponent's next discard


def glimpses(
    networks: Networks, company: Company, matches: int, rng: np.random.Generator
) -> Iterator[Glimpse]:
    mind, tables = new_mind(matrices_of(networks)), mixed_tables(matches, rng)
    styles = pick(company, matches, rng), pick(company, matches, rng)
    for place in hands_at(tables):
        table, before = tables[place], None
        while table["phase"] != OVER:
            now = table.copy() if table["phase"] == DISCARD else None
            play(table, move := choose(table, styles[table["turn"]][place], mind))
            if now is not None:
                if before is not None and table["phase"] != OVER:
                    yield before, move
                before = now


def learn_holding(holding: Trainee, seen: list[Glimpse]) -> None:
    read, features, targets = np.zeros(1, reading.READING)[0], [], []
    for table, discard in seen:
        reading.explain_takes(table, read)
        features.append(reading.signs(table, read, read["unseen"], reading.HOLDING_INPUTS))
        cards, theirs = np.array(cards_in(int(read["unseen"]))), table["held"][1 - table["turn"]]
        targets.append(np.column_stack([theirs >> cards & 1, cards == discard]))
    holding.fit(np.vstack(features), np.vstack(targets, dtype="f4"), steps=STEPS, rate=0.01)


def learn_wanting(wanting: Trainee, seen: list[Glimpse], networks: Networks) -> None:
    read, features, targets = np.zeros(1, reading.READING)[0], [], []
    matrices = matrices_of(networks)
    for table, _discard in seen:
        ours, theirs = (int(table["held"][table["turn"] ^ other]) for other in (0, 1))
        reading.read_opponent(table, read, ours, matrices)
        features.append(reading.signs(table, read, ours, reading.WANTING_INPUTS))
        targets += [[melds_with(theirs, card)] for card in cards_in(ours)]
    wanting.fit(np.vstack(features), np.array(targets, "f4"), steps=STEPS, rate=0.01)
