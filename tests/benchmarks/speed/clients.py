"""Clients that cost the two shared cores as little as they can."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from tests.harness.club import Club
from tests.harness.matches import sensible_play


class Stage(Club):
    """A real club, whose scene the functions of `stage` set."""

    def __init__(self, folder, **settings):
        super().__init__(folder, DJANGO_SETTINGS_MODULE=f"{__package__}.settings", **settings)

    def set(self, name, *arguments):
        code = f"from {__package__} import stage; import json; "
        code += f"print(json.dumps(stage.{name}(*json.loads(input()))))"
        return json.loads(self.shell(code, input=json.dumps(arguments), timeout=3600))

    def clients(self, count, pairs=8, each=1):
        """Each goes round its own pairs' tables, so that nobody nears the limit on moves."""
        tables = [Table(**table) for table in self.set("tables", count * pairs, each)]
        return [Client(self.port, tables[n::count]) for n in range(count)]


class Table:
    """Knows a legal move for whoever is on turn, from the answers to moves alone."""

    def __init__(self, id, turn, seats):
        self.id, self.turn, self.seats = id, turn, seats
        self.version, self.hands, self.passes, self.seen = 1, 0, 0, None

    def next_move(self):
        if self.seen:
            return sensible_play(self.seen)
        return {"action": "pass" if self.passes < 2 else "draw_stock", "version": self.version}

    def note(self, move, seen):
        new_hand = len(seen["hands"]) > self.hands
        self.passes = 0 if new_hand else self.passes + (move["action"] == "pass")
        self.version, self.turn, self.hands = seen["version"], seen["turn"], len(seen["hands"])
        self.seen = seen if seen["legal"] else None


class Client:
    """Each call gives the seconds that one request took."""

    def __init__(self, port, tables):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.tables = tables
        self.failures = 0

    def ask(self, path, seat, body=None):
        headers = {"Authorization": f"Bearer {seat['token']}"}
        if not path.startswith("/api/"):
            headers = {"Cookie": f"sessionid={seat['session']}"}
        began = time.perf_counter()
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        response = self.connection.getresponse()
        content = response.read()
        self.seconds = time.perf_counter() - began
        self.failures += response.status != 200
        return content if response.status == 200 else None

    def reconnect(self):
        self.connection.close()  # the server lets an idle connection go

    def get(self, path):
        assert self.ask(path, self.tables[0].seats[0]), f"{path} was refused"
        return self.seconds

    def nothing(self):
        return self.get("/api/v1/nothing/")

    def lobby(self):
        return self.get("/")

    def tick(self):
        return json.loads(self.ask("/api/v1/tick/", self.tables[0].seats[0]))["seconds"]

    def move(self):
        table = self.tables.pop(0)
        seconds = self.move_at(table)
        if table.turn is not None:
            self.tables.append(table)
        return seconds

    def move_at(self, table):
        move = table.next_move()
        if answer := self.ask(f"/api/v1/matches/{table.id}/moves/", table.seats[table.turn], move):
            table.note(move, json.loads(answer))
        return self.seconds


def together(clients, call, seconds):
    """All the clients make one call over and over for so long. Gives (when, how long) of each."""
    end = time.time() + seconds

    def repeat(client):
        client.reconnect()
        timings = []
        while (now := time.time()) < end:
            timings.append((now, call(client)))
        return timings

    with ThreadPoolExecutor(len(clients)) as pool:
        return [timing for timings in pool.map(repeat, clients) for timing in timings]
