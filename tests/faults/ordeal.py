"""One run: play, break a part, mend it, and in the end judge what happened."""

import time
from dataclasses import dataclass
from random import Random

from tests.faults import verdict
from tests.faults.pairs import GIVE_UP_AFTER, Pair, Persistent
from tests.faults.setups import LIVE_SECONDS
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually

PAIRS = 4
LONG = LIVE_SECONDS + 2  # a whole turn, were it not given back


@dataclass
class Outcome:
    moves: int
    matches: int
    misses: int
    called: int
    wrongs: list


def _wait_until_all_is_well(club, pairs):
    before = [pair.moves_made for pair in pairs]

    def playing():
        for pair in pairs:
            if pair.error:
                raise pair.error
        return all(pair.moves_made > made + 1 for pair, made in zip(pairs, before, strict=True))

    eventually(club.is_healthy, within=GIVE_UP_AFTER, what="/healthz")
    eventually(playing, within=GIVE_UP_AFTER, what="play to go on")


def _leave_someone_waiting(host, guest):
    """A daily turn whose mail is still in the outbox. Its player has never had one."""
    callers = [Persistent(host), Persistent(guest)]
    seen = take_turn(callers, sit_down(*callers)["id"])
    return (host, guest)[seen["turn"]], seen["id"]


def endure(setup, faults, seed, track=iter):
    """`faults` are pairs: the name of a part, and the seconds for which it stays down."""
    club, random = setup.club, Random(seed)
    members = iter(club.members(*(f"member{n}" for n in range(2 * (PAIRS + len(faults))))))
    pairs = [Pair([next(members), next(members)], Random(random.random())) for _ in range(PAIRS)]
    downtimes, waiting = [], []
    try:
        for pair in pairs:
            pair.start()
        for name, seconds in track(faults):
            _wait_until_all_is_well(club, pairs)
            waiting.append(_leave_someone_waiting(next(members), next(members)))
            time.sleep(random.random() ** 2)  # so that the blow falls anywhere in a sweep
            setup.parts[name].stop()
            died = time.time()
            time.sleep(seconds)
            if name != "mail":
                downtimes.append((died, time.time()))
            setup.parts[name].start()
        _wait_until_all_is_well(club, pairs)
    finally:
        for pair in pairs:
            pair.stopping.set()
    for pair in pairs:
        pair.join()
    return _judge(setup, pairs, downtimes, waiting)


def _judge(setup, pairs, downtimes, waiting):
    wrongs, logs = [repr(pair.error) for pair in pairs if pair.error], {}
    for pair in pairs:
        wrongs += verdict.misses_are_settled(pair)
        logs |= verdict.read_logs(pair)
        wrongs += verdict.moves_are_logged_once(pair, logs)
        wrongs += [fault for caller in pair.callers for fault in caller.faults]
    wrongs += verdict.no_turn_is_lost_to_an_outage(logs, downtimes)
    wrongs += verdict.waiting_players_are_called(setup.smtp, waiting)
    wrongs += verdict.audit_is_clean(setup.club)
    misses = sum(len(list(verdict.missed_turns(log))) for log in logs.values())
    return Outcome(sum(pair.moves_made for pair in pairs), len(logs), misses, len(waiting), wrongs)
