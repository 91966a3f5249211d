"""A move that came in time counts, whatever keeps the server from it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
import requests

from tests.faults.troubles import SETTINGS, frozen, held, set_back
from tests.harness.club import Member, migrated_postgres
from tests.harness.matches import sensible_play, sit_down, take_turn
from tests.harness.programs import eventually

LIMIT = 4
pytestmark = pytest.mark.slow


def about_to_move(callers):
    """A move that is due, in a match that one miss would end, and the seconds left for it."""
    seen = sit_down(*callers, pace="live", on_timeout="forfeit")
    mover, path = callers[seen["turn"]], f"matches/{seen['id']}/"
    seen = mover.get(path).json()
    left = datetime.fromisoformat(seen["deadline"]).timestamp() - time.time()
    return mover, path, sensible_play(seen), left


def through(server, member):
    return Member(server.url, member.name, member.email, member.token, member.session)


def trouble_at(server):
    return requests.get(f"{server.url}/healthz", timeout=30).json().get("error", {}).get("code")


def extensions(member, path):
    log = member.get(path + "moves/").json()["results"]
    return {entry["reason"] for entry in log if entry["action"] == "extend"}


@pytest.mark.once
def test_a_move_that_waits_at_a_held_or_frozen_server_counts(new_club):
    club = new_club(GINCLUB_LIVE_SECONDS=LIMIT, **SETTINGS)
    callers = club.members("north", "south")
    with ThreadPoolExecutor() as pool:
        # Too short a stop for an outage, but over the deadline.
        mover, path, move, left = about_to_move(callers)
        time.sleep(max(left - 1.5, 0))
        with frozen(club):
            answer = pool.submit(mover.post, path + "moves/", move)
            time.sleep(2)
        assert answer.result().status_code == 200

        mover, path, move, _ = about_to_move(callers)
        with held(club):
            answer = pool.submit(mover.post, path + "moves/", move)
            time.sleep(LIMIT + 1.5)
            assert eventually(lambda: trouble_at(club)) == "moves"
        assert answer.result().status_code == 200
    assert extensions(mover, path) == {"outage"}
    eventually(club.is_healthy)


@pytest.mark.postgresql_only
def test_a_healthy_server_waits_for_a_stuck_one_and_outlasts_a_frozen_one(new_club):
    database = migrated_postgres()
    healthy = new_club(GINCLUB_LIVE_SECONDS=LIMIT, DATABASE_URL=database, **SETTINGS)
    stuck = new_club(GINCLUB_LIVE_SECONDS=LIMIT, DATABASE_URL=database, **SETTINGS)
    callers = healthy.members("north", "south")

    mover, path, move, left = about_to_move(callers)
    with ThreadPoolExecutor() as pool:
        time.sleep(max(left - 2, 0))
        with held(stuck):
            answer = pool.submit(through(stuck, mover).post, path + "moves/", move)
            time.sleep(3.5)
            assert trouble_at(healthy) is None
        assert answer.result().status_code == 200

    mover, path, move, _ = about_to_move(callers)
    with held(stuck, f"/hold/?match={path.split('/')[1]}", threads=1), frozen(stuck):
        assert mover.post(path + "moves/", move).status_code == 200
    # Thawed, it finds its transaction ended. Its caller must be told to send again.
    answered = eventually(lambda: re.search(r"Answered (\d+) to /hold/", stuck.log.read_text()))
    assert answered[1] == "503"


@pytest.mark.once
def test_the_clock_and_the_mail_go_on_when_the_system_clock_is_set_back(new_club, smtp):
    club = new_club(GINCLUB_LIVE_SECONDS=2, EMAIL_URL=smtp.url, **SETTINGS)
    callers = club.members("north", "south")
    before = sit_down(*callers)

    def now():
        return datetime.fromisoformat(callers[0].get(f"matches/{before['id']}/").json()["now"])

    began = now()
    with set_back(club):
        eventually(lambda: now() < began)
        left = sit_down(*callers, pace="live")["id"]
        waiting = callers[take_turn(callers, before["id"])["turn"]]
        eventually(lambda: callers[0].get(f"matches/{left}/").json()["status"] == "aborted")
        eventually(lambda: smtp.to(waiting.email))
        assert club.is_healthy()
