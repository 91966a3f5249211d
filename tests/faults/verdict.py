"""What must hold once the faults are over. Each check yields what it finds wrong."""

from contextlib import suppress
from datetime import datetime

from tests.faults.setups import LIVE_SECONDS
from tests.harness.programs import eventually

SHORTEST_OUTAGE = 5
LAST_TICKS = 1.5  # those on their way when a part died


def _wait_for_none(find):
    with suppress(AssertionError):
        eventually(lambda: not find(), within=180)
    return find()


def misses_are_settled(pair):
    def running():
        matches = (pair.callers[0].get(f"matches/{id_}/").json() for id_ in pair.left)
        return [match["id"] for match in matches if match["status"] == "active"]

    for match_id in _wait_for_none(running):
        yield f"{match_id} was left, and the clock never ended it"


def read_logs(pair):
    ask = pair.callers[0].get
    return {id_: ask(f"matches/{id_}/moves/").json()["results"] for id_ in pair.answered}


def _by_clock(entry):
    return entry.get("by") == "clock" or entry["action"] == "timeout"


def _essence(play):
    return play["seat"], play["action"], play["action"] in ("discard", "knock") and play["card"]


def moves_are_logged_once(pair, logs):
    for match_id, made in pair.answered.items():
        plays = [entry for entry in logs[match_id] if entry["action"] not in ("deal", "extend")]
        if [_essence(play) for play in plays if not _by_clock(play)] != list(map(_essence, made)):
            yield f"the log of {match_id} differs from the moves that were answered 200"


def missed_turns(log):
    """When each turn that the clock settled began, and when it was settled."""
    began = seat = None
    for entry in log:
        at = datetime.fromisoformat(entry["at"]).timestamp()
        if entry["action"] != "extend" and _by_clock(entry) and entry["seat"] != seat:
            yield began, at
            seat = entry["seat"]
        if entry["action"] in ("deal", "pass", "discard"):
            began, seat = at, None


def no_turn_is_lost_to_an_outage(logs, downtimes):
    """By the harness's own record of when a part was dead, and not the club's."""
    certain = [(start + LAST_TICKS, end) for start, end in downtimes]
    outages = [(start, end) for start, end in certain if end - start > SHORTEST_OUTAGE]
    for match_id, log in logs.items():
        for began, ended in missed_turns(log):
            down = sum(max(0, min(end, ended) - max(start, began)) for start, end in outages)
            if ended - began - down < LIVE_SECONDS:
                yield f"a turn of {match_id} ended after {ended - began - down:.1f} s of uptime"


def waiting_players_are_called(smtp, waiting):
    def is_called(member, match_id):
        return any(match_id in m.get_body("plain").get_content() for m in smtp.to(member.email))

    for member, match_id in _wait_for_none(lambda: [w for w in waiting if not is_called(*w)]):
        yield f"{member.name} was never called to {match_id}"


def audit_is_clean(club):
    if (done := club.command("audit")).returncode:
        yield f"audit: {done.stdout}{done.stderr}"
