"""Speaking to a player in their language, and in their time zone."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation.trans_real import parse_accept_lang_header
from rest_framework.request import Request

from ginclub.accounts.models import Player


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
