"""The sweep that deals to those who have room.

Each match is one transaction, which locks its two players and then looks again at whether they
should meet. So the sweep may run twice at once, or be killed anywhere.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Match, Status
from games.play.moves import start_match
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player, new_secret
from ginclub.errors import NotFound
from ginclub.sweeps import Quarantine
from lobby.invitations.lengths import USUAL_TERMS
from lobby.members.blocks import kept_apart
from lobby.pairing.choice import LATELY, Seeker, choose_pairs
from lobby.pairing.models import MOST_MATCHES, Pause, Wish
from lobby.pairing.wishes import Circumstances, is_newcomer
from lobby.ratings.lookup import ratings_of

BATCH = 100
LOOK_AGAIN = timedelta(minutes=1)  # at a pause whose end nothing announces
quarantine = Quarantine("pairing of member")


def pair_everyone() -> None:
    while _pair_a_batch():
        pass


def _pair_a_batch() -> bool:
    """Whether anything changed. Those left over cannot meet each other, so they are few."""
    ready = Wish.objects.filter(ready_at__lte=timezone.now()).exclude(pk__in=quarantine.ids())
    wishes = list(ready.select_related("player").order_by("ready_at")[:BATCH])
    if not wishes:
        return False
    circumstances = Circumstances([wish.pk for wish in wishes])
    waiting = [wish for wish in wishes if not _set_aside(wish, circumstances)]
    changed = len(waiting) < len(wishes)
    for pair in choose_pairs(_seekers(waiting, circumstances) if len(waiting) > 1 else []):
        with quarantine.skip_on_error(pair[0]), suppress(NotFound):  # one has just left the club
            changed |= seat(pair) is not None
    return changed


def _set_aside(wish: Wish, circumstances: Circumstances) -> bool:
    """Takes whoever cannot be dealt a match now out of the sweep's sight, until they may be."""
    pause = circumstances.pause_of(wish)
    # A match's end or a new choice has moved `ready_at`, and then what was read is out of date.
    row = Wish.objects.filter(pk=wish.pk, ready_at=wish.ready_at)
    if pause is Pause.QUIET:
        row.update(paused=pause, ready_at=None)
    elif len(circumstances.partners[wish.pk]) >= wish.matches:
        row.update(ready_at=None)
    elif pause is Pause.AWAY:
        row.update(ready_at=circumstances.away_until[wish.pk])
    elif pause:
        row.update(ready_at=circumstances.now + LOOK_AGAIN)
    else:
        return False
    return True


@transaction.atomic
def seat(pair: tuple[int, int], *, spare: int = 0) -> Match | None:
    """None if they should not meet. Each may be given `spare` matches more than they asked for."""
    players = lock_players(*pair)
    wishes = Wish.objects.willing().filter(pk__in=pair).select_related("player")
    circumstances = Circumstances(pair)
    willing = [wish for wish in wishes if not circumstances.pause_of(wish)]
    if not any(choose_pairs(_seekers(willing, circumstances, spare))):
        return None
    return start_match(
        host=players[pair[0]],
        guest=players[pair[1]],
        terms=USUAL_TERMS,
        secret=new_secret(),
        entropy=("", ""),
        paired=True,
    )


def _seekers(wishes: Sequence[Wish], circumstances: Circumstances, spare: int = 0) -> list[Seeker]:
    ids = [wish.pk for wish in wishes]
    ratings, blocked, met = ratings_of(ids), kept_apart(ids), _meetings(ids)
    newcomers = set(Player.objects.filter(is_newcomer(), pk__in=ids).values_list("pk", flat=True))
    return [
        Seeker(
            id=wish.pk,
            wants=min(wish.matches + spare, MOST_MATCHES),
            since=wish.ready_at or circumstances.now,
            rating=ratings[wish.pk],
            is_newcomer=wish.pk in newcomers,
            partners=circumstances.partners[wish.pk],
            blocked=frozenset(blocked[wish.pk]),
            met=met[wish.pk],
        )
        for wish in wishes
    ]


def _meetings(player_ids: Collection[int]) -> dict[int, dict[int, datetime]]:
    among = Match.objects.filter(host__in=player_ids, guest__in=player_ids).order_by("ended_at")
    ended = among.filter(status__in=[Status.FINISHED, Status.ABORTED])
    lately = ended.filter(ended_at__gt=timezone.now() - LATELY)
    met: dict[int, dict[int, datetime]] = defaultdict(dict)
    for host, guest, ended_at in lately.values_list("host", "guest", "ended_at"):
        assert ended_at
        met[host][guest] = met[guest][host] = ended_at
    return met
