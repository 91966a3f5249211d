"""A trial grows into two servers, two workers and two beats on PostgreSQL and Redis, and back."""

from contextlib import ExitStack

import pytest
import requests

from tests.harness.club import Celery, Club, Member, migrated_postgres
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import Redis, eventually

pytestmark = [pytest.mark.postgresql_only, pytest.mark.slow]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def succeeds(club, *command):
    done = club.command(*command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def at(club, member):
    return Member(club.url, member.name, member.email, member.token, member.session)


def test_a_trial_moves_to_many_machines_and_back(stack, tmp_path):
    database = migrated_postgres()
    trial, file = stack.enter_context(Club(tmp_path / "trial")), tmp_path / "club.ginclub"
    north, south = trial.members("north", "south", moderator=True)
    old = sit_down(north, south)["id"]
    take_turn([north, south], old)
    hand = north.get(f"matches/{old}/").json()["hand"]
    succeeds(trial, "backup", file)
    trial.stop()

    shared = {
        "DATABASE_URL": database,
        "CELERY_BROKER_URL": stack.enter_context(Redis()).url,
        "GINCLUB_DAILY_SECONDS": 2,  # for new matches
    }
    one, two = (Club(tmp_path / name, **shared) for name in ("one", "two"))
    succeeds(one, "restore", file)
    for club in (one, two):
        stack.callback(lambda club=club: print(club.log.read_text()))
        for program in ("worker", "beat"):
            stack.enter_context(Celery(club, program))
    for club in (one, two):
        stack.enter_context(club)
    eventually(two.is_healthy, within=120)
    north, south = at(one, north), at(one, south)
    assert at(two, north).get(f"matches/{old}/").json()["hand"] == hand

    # The session is the trial's, so its signing key has come along too.
    watch = {"params": {"watch": f"table:{old}"}, "cookies": {"sessionid": south.session}}
    with requests.get(f"{two.url}/events/", stream=True, timeout=60, **watch) as stream:
        assert stream.status_code == 200
        events = (line for line in stream.iter_lines(1, decode_unicode=True) if "version" in line)
        next(events)
        version = take_turn([north, south], old)["version"]
        while int(next(events).split()[3]) < version:
            pass

    quick = sit_down(north, south, on_timeout="forfeit")["id"]
    eventually(lambda: north.get(f"matches/{quick}/").json()["status"] != "active", within=180)
    entries = at(two, south).get(f"matches/{quick}/record/").json()["entries"]
    assert [entry["action"] for entry in entries].count("timeout") == 1
    assert "Traceback" not in one.log.read_text() + two.log.read_text()

    succeeds(two, "backup", file)
    home = Club(tmp_path / "home")
    home.copy_empty_tables()
    succeeds(home, "restore", file)
    assert "2 checked" in succeeds(home, "audit")
