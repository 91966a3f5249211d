import pytest

from tests.faults import verdict
from tests.faults.ordeal import LONG, endure
from tests.faults.setups import LIMIT, many_machines, one_machine

ALONE = [("killed server", LONG), ("silent mail", 1), ("held threads", 1), ("clock set back", 0)]
AMONG_MANY = [
    *((f"killed {name}", 1) for name in ("server", "worker", "redis", "postgresql")),
    ("frozen worker", 1),
    ("killed beat", LONG),
]


@pytest.mark.parametrize(("set_up", "faults"), [(one_machine, ALONE), (many_machines, AMONG_MANY)])
@pytest.mark.slow
def test_nothing_is_lost_when_the_parts_fail(set_up, faults, tmp_path):
    with set_up(tmp_path) as setup:
        try:
            outcome = endure(setup, faults, seed=1)
        finally:
            print(setup.club.log.read_text())
    assert outcome.wrongs == []
    assert outcome.counts["moves"] > 0
    assert outcome.counts["misses settled"] > 0


def test_the_verdict_notices_a_turn_lost_to_an_outage():
    log = [
        {"action": "deal", "at": "1970-01-01T00:00:00Z"},
        {"action": "timeout", "seat": 0, "at": f"1970-01-01T00:00:{LIMIT + 1}Z"},
    ]
    misses = {"m": list(verdict.missed_turns(log, 0, several_hands=False))}
    assert not list(verdict.no_turn_is_lost_to_an_outage(misses, []))
    assert list(verdict.no_turn_is_lost_to_an_outage(misses, [(1, 9)]))


def test_the_verdict_counts_a_turn_of_several_hands_from_its_first_play():
    plays = ["deal", "deal", "pass 1", "knock 0", "deal", "pass 0 clock", "pass 0 clock"]
    log = [
        dict(zip(("action", "seat", "by"), play, strict=False), at=f"1970-01-01T00:00:0{n}Z")
        for n, play in enumerate(map(str.split, plays))
    ]
    assert list(verdict.missed_turns(log, 0, several_hands=True)) == [(2, 5)]
