"""API tokens. Only a digest is stored, so a token is seen once."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from knox.models import AuthToken
from rest_framework import serializers

from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Forbidden, NotFound

MOST = 20  # knox reads all of a player's tokens on each call


class TokenSerializer(serializers.Serializer):
    id = serializers.SerializerMethodField()
    begins = serializers.SerializerMethodField(help_text="The token's first characters")
    created_at = serializers.DateTimeField(source="created")

    def get_id(self, token: AuthToken) -> str:
        return str(token.digest[:20])

    def get_begins(self, token: AuthToken) -> str:
        return str(token.token_key[:6])


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(source="secret", help_text="Given only this once")


def tokens_of(player: Player) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=player)
    return tokens.order_by("-created", "pk")


@transaction.atomic
def make_token(*, player: Player) -> dict[str, Any]:
    if lock_players(player.pk)[player.pk].is_banned:
        raise Forbidden("banned", _("A banned player cannot have API tokens."))
    if tokens_of(player).count() >= MOST:
        raise Conflict("too_many_tokens", _("You can have %d tokens. Revoke one first.") % MOST)
    token, secret = AuthToken.objects.create(player)
    token.secret = secret
    return dict(NewTokenSerializer(token).data)


def revoke_token(*, player: Player, token_id: str) -> None:
    for token in tokens_of(player):
        if TokenSerializer().get_id(token) == token_id:
            token.delete()
            return
    raise NotFound(_("There is no such token."))
