"""One round: play, break a part, mend it, and in the end judge what happened."""

import json
import time
from collections import Counter
from dataclasses import dataclass
from random import Random

from tests.faults import verdict
from tests.faults.pairs import GIVE_UP_AFTER, Dawdlers, Pair, Persistent
from tests.faults.setups import LIMIT, NO_OUTAGE
from tests.harness.club import Member
from tests.harness.matches import take_turn
from tests.harness.programs import eventually

LONG = LIMIT + 2  # a whole turn, were it not given back

# Each pair has a match with a day for a turn, which the club's own settings would not give.
_MAKE_PAIRS = """
import json
from django.test import override_settings
from knox.models import AuthToken
from tests.harness.matches import new_match
from tests.harness.players import make_player
with override_settings(GINCLUB_DAILY_SECONDS=86400):
    for n in range({count}):
        two = [make_player(f"{{side}}{{n}}") for side in ("north", "south")]
        members = [(one.name, one.email, AuthToken.objects.create(one)[1], None) for one in two]
        print(json.dumps([new_match(*two).pk, members]))
"""


@dataclass
class Outcome:
    counts: Counter
    wrongs: list


def _pairs_of_members(club, count):
    for line in club.shell(_MAKE_PAIRS.format(count=count)).splitlines():
        match_id, members = json.loads(line)
        yield match_id, [Member(club.url, *member) for member in members]


def _wait_until_all_is_well(club, pairs):
    before = [pair.moves_made for pair in pairs]

    def playing():
        for pair in pairs:
            if pair.error:
                raise pair.error
        return all(pair.moves_made > made + 1 for pair, made in zip(pairs, before, strict=True))

    eventually(club.is_healthy, within=GIVE_UP_AFTER, every=0.3, what="/healthz")
    eventually(playing, within=GIVE_UP_AFTER, what="play to go on")


def _leave_someone_waiting(match_id, members):
    """A turn whose mail is still in the outbox. Its player has never had one."""
    seen = take_turn(list(map(Persistent, members)), match_id)
    return members[seen["turn"]], match_id


def endure(setup, faults, seed, is_over=lambda: False):
    """`faults` are pairs: the name of a trouble, and the seconds for which it lasts."""
    club, random, began = setup.club, Random(seed), time.time()
    people = _pairs_of_members(club, 3 + len(faults))
    *brisk, slow = pairs = [
        kind(next(people)[1], Random(random.random()), **terms)
        for kind, terms in (
            (Pair, {"pace": "live"}),
            (Pair, {"pace": "daily", "rules": {"hands_at_once": 5}}),
            (Dawdlers, {"pace": "live"}),
        )
    ]
    downtimes, waiting, endured = [], [], []
    try:
        for pair in pairs:
            pair.start()
        for name, seconds in faults:
            if is_over():
                break
            endured.append(name)
            _wait_until_all_is_well(club, brisk)
            waiting.append(_leave_someone_waiting(*next(people)))
            time.sleep(random.random() ** 2)  # so that the blow falls anywhere in a sweep
            with setup.troubles[name]():
                struck = time.time()
                time.sleep(seconds)
                if name in NO_OUTAGE:
                    _wait_until_all_is_well(club, brisk)
                else:
                    downtimes.append((struck, time.time()))
        _wait_until_all_is_well(club, brisk)
    finally:
        for pair in pairs:
            pair.stopping.set()
    for pair in pairs:
        pair.join()
    outcome = _judge(setup, pairs, downtimes, waiting, began)
    outcome.counts.update(endured, faults=len(endured))
    outcome.counts["last-moment moves"] = slow.moves_made
    return outcome


def _judge(setup, pairs, downtimes, waiting, began):
    wrongs, counts = [repr(pair.error) for pair in pairs if pair.error], Counter()
    for pair in pairs:
        wrongs += verdict.misses_are_settled(pair)
        logs = verdict.read_logs(pair)
        wrongs += verdict.moves_are_logged_once(pair, logs)
        wrongs += [fault for caller in pair.callers for fault in caller.faults]
        misses = {
            match_id: list(verdict.missed_turns(log, began, several_hands="rules" in pair.terms))
            for match_id, log in logs.items()
        }
        wrongs += verdict.no_turn_is_lost_to_an_outage(misses, downtimes)
        counts.update(
            {
                "moves": pair.moves_made,
                "matches": len(logs),
                "misses settled": sum(map(len, misses.values())),
                "moves that came late": pair.came_late,
            }
        )
    wrongs += verdict.waiting_players_are_mailed(setup.smtp, waiting)
    wrongs += verdict.audit_is_clean(setup.club)
    counts["players mailed"] = len(waiting)
    return Outcome(counts, wrongs)
