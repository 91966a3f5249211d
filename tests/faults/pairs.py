"""Pairs of players who play through the API whatever happens, and note every answer."""

import threading
import time
from contextlib import suppress
from datetime import datetime
from functools import partial

import requests

from tests.faults.setups import LIMIT
from tests.harness.matches import sensible_play, sit_down
from tests.harness.programs import eventually

GIVE_UP_AFTER = 180
# The seconds before its deadline at which a move must count: if the club was listening, and if
# it had to be sent again, since a stop of under five seconds is not given back.
IN_TIME, IN_TIME_TO_REPEAT = 1.5, 7


class Persistent:
    """A member who sends a request again until the club answers it, as a client should."""

    def __init__(self, member):
        self.member = member
        self.faults = []
        self.tries = 0  # of the latest request

    def _try(self, method, path, body):
        self.tries += 1
        self.asked_at = time.monotonic()
        with suppress(requests.RequestException):
            answer = self.member.request(method, path, body)
            if answer.status_code < 500:
                return [answer]
            if answer.status_code != 503:
                self.faults.append(f"{method} {path} was answered {answer.status_code}")
        return None

    def request(self, method, path, body=None):
        self.tries = 0
        attempt = partial(self._try, method, path, body)
        return eventually(attempt, within=GIVE_UP_AFTER, every=0.2, what=path)[0]

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None):
        return self.request("POST", path, body)


class Pair(threading.Thread):
    """Plays matches one after another, and now and then walks away from one."""

    def __init__(self, members, random, **terms):
        super().__init__(daemon=True)
        self.callers, self.random = list(map(Persistent, members)), random
        self.terms = terms
        self.came_late = 0
        self.stopping = threading.Event()
        self.answered = {}  # for each match, the moves that were answered 200
        self.left = set()  # the matches that the clock must end, unless play has
        self.error = None

    @property
    def moves_made(self):
        return sum(map(len, list(self.answered.values())))

    def run(self):
        try:
            while not self.stopping.is_set():
                self._play_match()
        except Exception as error:
            self.error = error

    def _pause(self, seconds_left):
        return 0.7

    def _play_match(self):
        on_timeout = self.random.choice(["pass", "forfeit"])
        match_id = sit_down(*self.callers, on_timeout=on_timeout, **self.terms)["id"]
        path, made = f"matches/{match_id}/", self.answered.setdefault(match_id, [])
        patience = self.random.choice([0, 1, 7, 30, 60, None, None])
        self.left.add(match_id)
        caller = self.callers[0]
        seen = caller.get(path).json()
        while seen["status"] == "active" and len(made) != patience:
            if not seen["legal"]:
                caller = self.callers[seen["turn"]]
                seen = caller.get(path).json()
                if seen["status"] != "active" or self.stopping.wait(self._pause(_left(seen))):
                    return
                continue
            move, left = sensible_play(seen), _left(seen) - (time.monotonic() - caller.asked_at)
            answer = caller.post(path + "moves/", move)
            if answer.status_code != 200:
                # The harness itself can be slow, on a machine that is short of time.
                was_late = left < (IN_TIME if caller.tries == 1 else IN_TIME_TO_REPEAT)
                told = f"{path} {move}, sent {caller.tries} times from {left:.1f} s: {answer.text}"
                assert answer.status_code == 409, told
                assert was_late, told
                self.came_late += 1
                return
            made.append(move | {"seat": seen["seat"]})
            seen = answer.json()


class Dawdlers(Pair):
    """They play at the last moment, so that a fault often lies across their deadline."""

    def _pause(self, seconds_left):
        return min(seconds_left, LIMIT) - 2 * IN_TIME


def _left(seen):
    deadline, now = (datetime.fromisoformat(seen[key]) for key in ("deadline", "now"))
    return (deadline - now).total_seconds()
