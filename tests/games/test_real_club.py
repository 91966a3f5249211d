"""Promises that only a real server can keep."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from time import sleep, time

import pytest

from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually


def test_a_move_that_was_answered_survives_kill_9(club):
    callers = club.members("north", "south")
    match_id = sit_down(*callers)["id"]
    for _ in range(4):
        answered = take_turn(callers, match_id)
    club.stop()
    club.start()
    after = callers[answered["seat"]].get(f"matches/{match_id}/").json()
    assert (after["version"], after["hand"]) == (answered["version"], answered["hand"])
    assert club.command("audit").returncode == 0


@pytest.mark.both_databases
def test_when_a_move_meets_the_sweep_one_wins_and_everybody_agrees_which(new_club):
    club = new_club(GINCLUB_LIVE_SECONDS=4)
    callers = club.members("north", "south")

    def race(lead):
        started = sit_down(*callers, pace="live")
        mover, path = callers[started["turn"]], f"matches/{started['id']}/"
        seen = mover.get(path).json()
        deadline = datetime.fromisoformat(seen["deadline"] or seen["now"]).timestamp()
        sleep(max(0, deadline - time() - lead))
        answer = mover.post(path + "moves/", {"action": "pass", "version": 1})
        eventually(lambda: mover.get(path).json()["status"] != "active", what="the clock")
        logs = [caller.get(path + "moves/").json()["results"][1:] for caller in callers]
        assert logs[0] == logs[1]
        first = next(entry for entry in logs[0] if entry["action"] != "extend")
        return answer.status_code, first["action"], first["seat"] == started["turn"]

    def close_calls():
        with ThreadPoolExecutor(8) as pool:
            outcomes.update(pool.map(race, [4, 0.5, 0.05, 0.01, 0, -0.01, -0.6, -2]))
        return len(outcomes) > 1

    # From well before the deadline to well after the sweep. On a machine so busy that the club
    # credits an outage, one side may take a whole round, but not every round.
    outcomes = set()
    eventually(close_calls, within=60, what="each side to win")
    assert outcomes == {(200, "pass", True), (409, "timeout", True)}
    assert club.command("audit").returncode == 0
