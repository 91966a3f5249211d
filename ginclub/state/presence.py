"""Who has which page open. A place is a kind and a key, such as `table:abc`."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.errors import TooFast
from ginclub.models import Presence

LEASE = timedelta(seconds=25)  # so that the pages of a server that died count as closed
MOST_OPEN = 100  # places per player, over all servers

watchers: list[Callable[[], None]] = []


def announce() -> None:
    """Have this server's open pages look once the transaction commits. Other servers poll."""
    for nudge in watchers:
        transaction.on_commit(nudge, robust=True)


def arrive(player_id: int, places: Collection[str]) -> list[int]:
    until = timezone.now() + LEASE
    with transaction.atomic():
        return [
            Presence.objects.create(player_id=player_id, place=place, until=until).pk
            for place in places
        ]


def stay(ids: Collection[int]) -> None:
    Presence.objects.filter(pk__in=ids).update(until=timezone.now() + LEASE)


def leave(ids: Collection[int]) -> None:
    Presence.objects.filter(pk__in=ids).update(until=timezone.now())


def set_back(by: timedelta) -> None:
    """With the system's clock, or pages that were closed would seem open."""
    Presence.objects.update(until=F("until") - by)


def check_room(player_id: int) -> None:
    open_places = Presence.objects.filter(player_id=player_id, until__gt=timezone.now())
    if settings.GINCLUB_RATE_LIMITS and open_places.count() >= MOST_OPEN:
        raise TooFast(_("A player may watch at most %d pages at once.") % MOST_OPEN, wait=30)


def last_there(player_id: int, place: str) -> datetime | None:
    """In the future while the page is open, and afterwards the moment when it was closed."""
    visits = Presence.objects.filter(player_id=player_id, place=place)
    until: datetime | None = visits.aggregate(last=Max("until"))["last"]
    return until


def is_there(player_id: int, place: str) -> bool:
    return (player_id, place) in who_is_at([place])


def who_is_at(places: Collection[str]) -> set[tuple[int, str]]:
    visits = Presence.objects.filter(place__in=places, until__gt=timezone.now())
    return set(visits.values_list("player_id", "place"))


def forget_old() -> None:
    Presence.objects.filter(until__lt=timezone.now() - timedelta(hours=1)).delete()
