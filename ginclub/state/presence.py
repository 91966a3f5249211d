"""Who has which page open. A place is a kind and a key, such as `table:abc`."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from ginclub.models import Presence

LEASE = timedelta(seconds=25)  # so that the pages of a server that died count as closed


watchers: list[Callable[[], None]] = []


def announce() -> None:
    """Have this server's open pages look once the transaction commits. Other servers poll."""
    for nudge in watchers:
        transaction.on_commit(nudge, robust=True)


def arrive(player_id: int, places: Collection[str]) -> list[int]:
    until = timezone.now() + LEASE
    rows = [Presence(player_id=player_id, place=place, until=until) for place in places]
    return [row.pk for row in Presence.objects.bulk_create(rows)]


def stay(ids: Collection[int]) -> None:
    Presence.objects.filter(pk__in=ids).update(until=timezone.now() + LEASE)


def leave(ids: Collection[int]) -> None:
    Presence.objects.filter(pk__in=ids).update(until=timezone.now())


def open_places(player_id: int) -> int:
    return Presence.objects.filter(player_id=player_id, until__gt=timezone.now()).count()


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
