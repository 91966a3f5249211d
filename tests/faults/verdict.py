"""What must hold once the faults are over. Each check yields what it finds wrong."""

from contextlib import suppress
from datetime import datetime

from tests.faults.setups import LIMIT
from tests.faults.troubles import STEP
from tests.harness.programs import eventually

SHORTEST_OUTAGE = 5
LAST_TICKS = 1.5  # those on their way when a part died


def _wait_for_none(find):
    with suppress(AssertionError):
        eventually(lambda: not find(), within=180, every=1)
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


def missed_turns(log, since, *, several_hands):
    """When each turn that the clock settled began, and when it was settled, by the machine's clock.

    The club's was set back if it shows a time from before the round, which began at `since`.
    """
    began = latest = seat = None
    settled = False
    for entry in (entry for entry in log if entry["action"] != "extend"):
        at = datetime.fromisoformat(entry["at"]).timestamp()
        at += STEP if at < since else 0
        if entry["action"] == "deal":
            if seat is None or not several_hands:
                began, settled = at, False
        else:
            if seat not in (None, entry["seat"]):
                began, settled = latest, False
            seat = entry["seat"]
            if _by_clock(entry) and not settled:
                settled = True
                yield began, at
        latest = at


def no_turn_is_lost_to_an_outage(misses, downtimes):
    """By the harness's own record of when a part was dead, and not the club's."""
    certain = [(start + LAST_TICKS, end) for start, end in downtimes]
    outages = [(start, end) for start, end in certain if end - start > SHORTEST_OUTAGE]
    for match_id, turns in misses.items():
        for began, ended in turns:
            down = sum(max(0, min(end, ended) - max(start, began)) for start, end in outages)
            if ended - began - down < LIMIT:
                yield f"a turn of {match_id} ended after {ended - began - down:.1f} s of uptime"


def waiting_players_are_mailed(smtp, waiting):
    def is_mailed(member, match_id):
        return any(match_id in m.get_body("plain").get_content() for m in smtp.to(member.email))

    for member, match_id in _wait_for_none(lambda: [w for w in waiting if not is_mailed(*w)]):
        yield f"{member.name} was never mailed about {match_id}"


def audit_is_clean(club):
    if (done := club.command("audit")).returncode:
        yield f"audit: {done.stdout}{done.stderr}"
