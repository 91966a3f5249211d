"""Speaking to a player in their language, and in their time zone."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation.trans_real import parse_accept_lang_header
from rest_framework.request import Request

from ginclub.accounts.models import Player
from ginclub.errors import database_trouble
from ginclub.web.error_pages import explain, is_api


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


@contextmanager
def speaking_to(player: Player) -> Iterator[None]:
    with translation.override(player.spoken_language), timezone.override(player.zone):
        yield


def speak_to_caller(request: HttpRequest | Request, player: Player | None) -> None:
    """The API answers in a language that `Accept-Language` names, or else in the player's own."""
    for code, weight in parse_accept_lang_header(request.headers.get("Accept-Language", "")):
        if weight:
            with suppress(LookupError):
                translation.activate(translation.get_supported_language_variant(code))
                return
    if player:
        translation.activate(player.spoken_language)


class PlayerLocale(MiddlewareMixin):
    """A player's language and zone come from their browser at first, and are then their own."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        zone = unquote(request.COOKIES.get("zone", ""))
        zone = zone if zone and zone in known_zones() else ""
        try:
            player = request.user if isinstance(request.user, Player) else None
        except (OperationalError, InterfaceError) as error:
            return explain(request, database_trouble(error))
        if player:
            _note_visit(player, language=translation.get_language(), time_zone=zone)
            translation.activate(player.spoken_language)
            zone = player.time_zone
        if is_api(request):
            speak_to_caller(request, player)
            zone = "UTC"  # serializers write times in the active zone
        timezone.activate(zone or "UTC")
        return None


def _note_visit(player: Player, **guesses: Any) -> None:
    new = {name: value for name, value in guesses.items() if value and not getattr(player, name)}
    if player.last_visit != (today := timezone.now().date()):
        new["visited_on"] = today
    for name, value in new.items():
        setattr(player, name, value)
    if new:
        with suppress(DatabaseError):  # not worth a page, as when the account has just been deleted
            player.save(update_fields=list(new))
