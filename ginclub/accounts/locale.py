"""Speaking to a player in their language, and in their time zone."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from ginclub.accounts.models import Player
from ginclub.errors import database_trouble
from ginclub.web.error_pages import explain


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


@contextmanager
def speaking_to(player: Player) -> Iterator[None]:
    language = player.language or settings.LANGUAGE_CODE
    with translation.override(language), timezone.override(player.zone):
        yield


class PlayerLocale(MiddlewareMixin):
    """A player's language and zone come from their browser at first, and are then their own."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        zone = unquote(request.COOKIES.get("zone", ""))
        zone = zone if zone and zone in known_zones() else ""
        try:
            if isinstance(request.user, Player):
                _fill_in(request.user, language=translation.get_language(), time_zone=zone)
                translation.activate(request.user.language)
                zone = request.user.time_zone
        except (OperationalError, InterfaceError) as error:
            return explain(request, database_trouble(error))
        timezone.activate(zone or "UTC")
        return None


def _fill_in(player: Player, **guesses: Any) -> None:
    new = {name: value for name, value in guesses.items() if value and not getattr(player, name)}
    for name, value in new.items():
        setattr(player, name, value)
    if new:
        player.save(update_fields=list(new))
