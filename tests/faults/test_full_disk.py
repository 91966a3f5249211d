import resource
from contextlib import contextmanager

import pytest
import requests

from tests.harness.matches import sensible_play, sit_down
from tests.harness.players import refusal
from tests.harness.programs import eventually


@contextmanager
def no_room(club):
    """The kernel refuses each write of the server's, which needs no root as a small disk would."""
    limits = resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.once
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="prlimit is Linux's")
def test_while_nothing_can_be_written_a_move_is_refused_and_play_goes_on_afterwards(club):
    callers = club.members("north", "south")
    seen = sit_down(*callers)
    mover, path = callers[seen["turn"]], f"matches/{seen['id']}/"
    move = sensible_play(mover.get(path).json())
    browser = requests.Session()
    browser.cookies["sessionid"] = mover.session
    browser.get(club.url, timeout=30)

    with no_room(club):
        answer = mover.post(path + "moves/", move)
        assert refusal(answer) == (503, "unavailable")
        assert mover.get(path).json()["version"] == move["version"]
        assert browser.get(f"{club.url}/{path}", timeout=30).status_code == 200

    assert mover.post(path + "moves/", move).json()["version"] == move["version"] + 1
    eventually(club.is_healthy)
    assert club.command("audit").returncode == 0
