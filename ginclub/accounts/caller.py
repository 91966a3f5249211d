"""Who is calling, on a page or in the API."""

from typing import cast

from django.http import HttpRequest
from rest_framework.request import Request

from ginclub.accounts.models import Player


def player_of(request: HttpRequest | Request) -> Player:
    """The signed-in player, in a view that requires one."""
    return cast(Player, request.user)
