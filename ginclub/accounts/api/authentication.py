"""Who is calling."""

from typing import Any, cast

from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from ginclub.accounts.models import Player


def player_of(request: HttpRequest | Request) -> Player:
    """The signed-in player, in a view that requires one."""
    return cast(Player, request.user)


class BearerAuthentication(TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        # A program may ask for a language; otherwise it gets its player's.
        if found and found[0].language and "Accept-Language" not in request.headers:
            translation.activate(found[0].language)
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # knox would raise on bytes that are not UTF-8
            raise AuthenticationFailed(_("Invalid token."))
        return super().authenticate_credentials(token)
