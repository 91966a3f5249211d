"""All that the club keeps about a player, as one JSON file that is never whole in memory."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from typing import Any, cast

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers
from rest_framework.utils.encoders import JSONEncoder

from ginclub.accounts.membership import tokens
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested
from ginclub.errors import TooFast
from ginclub.state.rate_limits import Rate

EXPORTS = Rate(
    "export", 20, 3600, gettext_lazy("You can download your data %(most)d times an hour.")
)
CHUNK = 512 * 1024
LEASE = timedelta(minutes=1)


@dataclass(frozen=True)
class Pairs:
    """A section that is written as an object, one key and value at a time."""

    items: Iterable[tuple[str, Any]]


class AddressSerializer(serializers.Serializer):
    email = serializers.CharField()
    confirmed = serializers.BooleanField(source="verified")


class AccountSerializer(serializers.ModelSerializer):
    addresses = serializers.SerializerMethodField()
    face = serializers.CharField(source="shown_face")
    last_sign_in = serializers.DateTimeField(source="last_login")
    tokens = serializers.SerializerMethodField()

    class Meta:
        model = Player
        fields = (
            *("name", "addresses", "joined_at", "last_sign_in", "visited_on", "is_moderator"),
            *("is_admin", "is_program", "face", "language", "time_zone"),
            *(*Player.SWITCHES, "tokens"),
        )

    def get_addresses(self, player: Player) -> Any:
        addresses = EmailAddress.objects.filter(user=player).order_by("pk")
        return AddressSerializer(addresses, many=True).data

    def get_tokens(self, player: Player) -> Any:
        return tokens.TokenSerializer(tokens.tokens_of(player), many=True).data


def export_response(*, player: Player, takes_over: bool = False) -> HttpResponseBase:
    """An export of one chunk, as most are, goes out whole, so that a fault in it is told.

    A browser drops the first download at a second tap, so there the later one `takes_over`.
    """
    timezone.activate("UTC")  # serializers write times in the active zone
    chunks = _leased(player, _chunks(_json(Pairs(_sections(player)))), takes_over)
    first, second = next(chunks), next(chunks, None)
    if second is None:
        return HttpResponse(first, content_type="application/json")
    return StreamingHttpResponse(_resumed([first, second], chunks), content_type="application/json")


def _sections(player: Player) -> Iterator[tuple[str, Any]]:
    yield "account", AccountSerializer(player).data
    for _receiver, sections in export_requested.send(None, player=player):
        yield from cast(dict[str, Any], sections).items()


def _json(value: object) -> Iterator[str]:
    """A line for each section, and for each item of a section that comes bit by bit."""
    if isinstance(value, Pairs):
        members = (chain(_json(str(key)), [": "], _json(item)) for key, item in value.items)
        yield from _joined("{", members, "}")
    elif isinstance(value, Iterator):
        yield from _joined("[", map(_json, value), "]")
    else:
        yield json.dumps(value, cls=JSONEncoder, ensure_ascii=False)


def _joined(opening: str, members: Iterable[Iterator[str]], closing: str) -> Iterator[str]:
    yield opening
    for index, member in enumerate(members):
        yield ",\n" if index else "\n"
        yield from member
    yield closing


def _chunks(pieces: Iterator[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        if len(chunk) >= CHUNK:
            yield bytes(chunk)
            chunk.clear()
        chunk += piece.encode()
    yield bytes(chunk)


def _leased(player: Player, chunks: Iterator[bytes], takes_over: bool) -> Iterator[bytes]:
    """One export at a time for a player, across processes."""
    row = Player.objects.filter(pk=player.pk)

    def lease(condition: Q) -> datetime:
        until = timezone.now() + LEASE
        if row.filter(condition).update(exporting_until=until):
            return until
        message = _("Your data is already being downloaded. Let that finish first.")
        raise TooFast(message, wait=LEASE.seconds)

    is_free = Q(exporting_until=None) | Q(exporting_until__lte=timezone.now())
    with transaction.atomic():  # a refused export is not counted, and stops no other
        until = lease(Q() if takes_over else is_free)
        EXPORTS.spend(player.pk)
    try:
        yield next(chunks)
        for chunk in chunks:
            until = lease(Q(exporting_until=until))
            yield chunk
    finally:
        row.filter(exporting_until=until).update(exporting_until=None)


def _resumed(begun: list[bytes], rest: Iterator[bytes]) -> Iterator[bytes]:
    """Unlike `chain`, a generator passes on the `close` that frees the lease."""
    yield from begun
    yield from rest
