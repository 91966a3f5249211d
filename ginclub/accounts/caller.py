"""Who is calling, on a page or in the API."""

from typing import TypeVar, cast

from django.http import HttpRequest
from rest_framework.request import Request

from ginclub.accounts.models import Player

V = TypeVar("V")

GUEST = "ginclub.guest"  # in the `META` of a guest's request


def player_of(request: HttpRequest | Request) -> Player:
    """The signed-in player, in a view that requires one."""
    return cast(Player, request.user)


def guest_of(request: HttpRequest) -> Player | None:
    """The guest whose browser sent this, also to a page where they are only a visitor."""
    return request.META.get(GUEST)


def open_to_guests(view: V) -> V:
    """For a page that shows a guest no member. On any other, a guest is not signed in."""
    view.open_to_guests = True  # type: ignore[attr-defined]
    return view
