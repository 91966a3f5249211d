"""Pairs of players who play through the API whatever happens, and note every answer."""

import threading
from contextlib import suppress

import requests

from tests.harness.matches import sensible_play, sit_down
from tests.harness.programs import eventually

GIVE_UP_AFTER = 180


class Persistent:
    """A member who sends a request again until the club answers it, as a client should."""

    def __init__(self, member):
        self.member = member
        self.faults = []

    def _try(self, method, path, body):
        with suppress(requests.RequestException):
            answer = self.member.request(method, path, body)
            if answer.status_code < 500:
                return [answer]
            if answer.status_code != 503:
                self.faults.append(f"{method} {path} was answered {answer.status_code}")
        return None

    def request(self, method, path, body=None):
        return eventually(lambda: self._try(method, path, body), within=GIVE_UP_AFTER, what=path)[0]

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None):
        return self.request("POST", path, body)


class Pair(threading.Thread):
    """Plays live matches one after another, and now and then walks away from one."""

    def __init__(self, members, random):
        super().__init__(daemon=True)
        self.callers, self.random = list(map(Persistent, members)), random
        self.stopping = threading.Event()
        self.answered = {}  # for each match, the moves that were answered 200
        self.left = set()  # the matches that were walked away from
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

    def _play_match(self):
        on_timeout = self.random.choice(["pass", "forfeit"])
        seen = sit_down(*self.callers, pace="live", on_timeout=on_timeout)
        path, made = f"matches/{seen['id']}/", self.answered.setdefault(seen["id"], [])
        patience = self.random.choice([0, 1, 7, 30, 60, None, None])
        while seen["status"] == "active":
            if len(made) == patience or self.stopping.wait(0.2):
                self.left.add(seen["id"])
                return
            seat = seen["turn"]
            if not seen["legal"]:
                seen = self.callers[seat].get(path).json()
                continue
            move = sensible_play(seen)
            answer = self.callers[seat].post(path + "moves/", move)
            assert answer.status_code == 200, f"{path} {move}: {answer.text}"
            made.append(move | {"seat": seat})
            seen = answer.json()
