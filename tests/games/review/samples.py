"""Records, and the examples that the docs print."""

import json
import re

from games.bots.levels import Level, choose
from games.rules.entries import write_entry
from games.rules.fair_deal import Seed, write_proof
from games.rules.position import apply, start
from games.rules.variants import read_rules
from games.rules.view import seat_view
from tests.harness.club import ROOT


def blocks(page, language):
    text = (ROOT / "docs" / "programmers" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


def shuffle_vector():
    return json.loads(blocks("fair-deal.md", "json")[-1])


def played_record(**rules):
    """A whole match with its proof."""
    seed, position, entries = Seed("secret", ("north", "south")), start(read_rules(rules)), []
    while not position.ended_by:
        if position.awaits_deal:
            entry = seed.next_deal(position)
        else:
            entry = choose(Level.REGULAR, seat_view(position, position.turn), None)
        position = apply(position, entry)
        entries.append(write_entry(entry))
    players = [{"name": "Анна"}, {"name": "south"}]
    return {"players": players, "rules": rules, "fair_deal": write_proof(seed), "entries": entries}
