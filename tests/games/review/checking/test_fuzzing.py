"""Whatever the readers of cards and records are given, they answer or refuse, and never crash."""

import copy
import io
import json
import random
from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from games.review.checking.files import read_records
from games.review.checking.records import Fault, check_record
from games.review.checking.score_sheet import write_out
from games.rules.cards import DECK, parse_card
from games.rules.refusal import Refusal
from tests.cases import cases
from tests.games.review.samples import played_record

SAMPLES = [played_record(target=1), *(r for r in cases("records") if len(r["entries"]) < 12)]
ODDITIES = [
    None, True, 0, 1, -1, 2, 10**40, 0.5, float("nan"), "", "\0", "\ud800", "%(x)s", "As", "10♥",
    "knock", "deal", "timeout", "extend", "hollywood", "expert", [], [[]], ["As"], [["As", "As"]],
    [None, None], {}, {"name": 1}, {"club_player": []}, [{"club_player": "expert"}, {"name": []}],
]  # fmt: skip
KEYS = ["melds", "card", "by", "seat", "players", "fair_deal", "rules", "variant", "big_gin_bonus"]


def outcomes(content):
    checked = [
        check_record(record) for record in read_records(io.BufferedReader(io.BytesIO(content)))
    ]
    assert checked
    for one in checked:
        json.dumps(one.as_json(), allow_nan=False)
        assert all(line.isprintable() for line in write_out(1, one).split("\n"))
    return [one.code if isinstance(one, Fault) else "sound" for one in checked]


def spoil(value, rng):
    """Replaces, adds or removes one thing, somewhere inside."""
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    oddity = copy.deepcopy(rng.choice(ODDITIES))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.8:
        spoil(value[key], rng)
    elif rng.random() < 0.2:
        del value[key]
    else:
        value[rng.choice([key, key, *KEYS]) if isinstance(value, dict) else key] = oddity


def test_records_with_odd_values():
    rng, seen = random.Random(1), Counter()
    for _ in range(2500):
        record = copy.deepcopy(rng.choice(SAMPLES))
        record.pop("expected", None)
        spoil(record, rng)
        seen.update(outcomes(json.dumps(record).encode()))
    assert len(seen) > 15, seen  # or the fuzzing has stopped reaching the rules


def test_files_with_damaged_bytes():
    rng, seen = random.Random(2), Counter()
    for _ in range(1000):
        text = json.dumps(rng.choice(SAMPLES), indent=rng.choice([None, 1])) + "\n"
        content = bytearray((text * 2).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
        at = rng.choice([rng.randrange(4), rng.randrange(len(content))])
        content[at : at + rng.choice([0, 1, 2, 50, 10**6])] = rng.randbytes(rng.randrange(3))
        seen.update(outcomes(content))
    assert {"sound", "bad_json", "not_text"} <= set(seen)


@settings(max_examples=300)
@given(st.text(max_size=4) | st.text("0123456789ATJQKtjShdc♠♥♡ \ufe0f\0\ud800", max_size=4))
def test_any_text_is_a_card_or_is_refused(text):
    with suppress(Refusal):
        assert parse_card(text) in DECK
