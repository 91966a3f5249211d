"""API tokens. Only a digest is stored, so a token is seen once."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from knox.models import AuthToken

from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Forbidden, NotFound

MOST = 20  # knox reads all of a player's tokens on each call


def tokens_of(player: Player) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=player)
    return tokens.order_by("-created", "pk")


def describe(token: AuthToken) -> dict[str, object]:
    return {"id": token.digest[:20], "begins": token.token_key[:6], "created_at": token.created}


@transaction.atomic
def make_token(*, player: Player) -> dict[str, object]:
    if Player.objects.select_for_update(no_key=True).get(pk=player.pk).is_banned:
        raise Forbidden("banned", _("A banned player cannot have API tokens."))
    if tokens_of(player).count() >= MOST:
        raise Conflict("too_many_tokens", _("You can have %d tokens. Revoke one first.") % MOST)
    token, secret = AuthToken.objects.create(player)
    return describe(token) | {"token": secret}


def revoke_token(*, player: Player, token_id: str) -> None:
    for token in tokens_of(player):
        if describe(token)["id"] == token_id:
            token.delete()
            return
    raise NotFound(_("There is no such token."))
