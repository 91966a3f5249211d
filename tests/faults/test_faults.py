import pytest

from tests.faults import verdict
from tests.faults.ordeal import LONG, endure
from tests.faults.setups import LIVE_SECONDS, many_machines, one_machine

EACH_PART = ["server", "worker", "redis", "postgresql", "mail"]


@pytest.mark.parametrize(
    ("set_up", "faults"),
    [
        (one_machine, [("server", 0), ("mail", 2), ("server", LONG)]),
        (many_machines, [*((name, 1) for name in EACH_PART), ("beat", LONG)]),
    ],
)
@pytest.mark.slow
def test_nothing_is_lost_when_the_parts_fail(set_up, faults, tmp_path):
    with set_up(tmp_path) as setup:
        try:
            outcome = endure(setup, faults, seed=1)
        finally:
            print(setup.club.log.read_text())
    assert outcome.wrongs == []
    assert outcome.moves > 0
    assert outcome.misses > 0


def test_the_verdict_notices_a_turn_lost_to_an_outage():
    log = [
        {"action": "deal", "at": "1970-01-01T00:00:00Z"},
        {"action": "timeout", "seat": 0, "at": f"1970-01-01T00:00:{LIVE_SECONDS + 1}Z"},
    ]
    assert not list(verdict.no_turn_is_lost_to_an_outage({"m": log}, []))
    assert list(verdict.no_turn_is_lost_to_an_outage({"m": log}, [(1, 9)]))
