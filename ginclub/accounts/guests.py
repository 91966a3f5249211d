"""Guests: visitors who play a club player before they sign up."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Forbidden
from ginclub.state.rate_limits import Rate

ARRIVALS = Rate(
    "guests",
    30,
    3600,
    gettext_lazy("One network may bring %(most)d guests an hour. Sign up to play now."),
)


def guests_are_welcome() -> bool:
    return settings.GINCLUB_SIGNUP == "open"


def player_or_new_guest(request: HttpRequest) -> Player:
    """Whoever is signed in, or else a new guest, who now is. Only for a POST."""
    if isinstance(request.user, Player):
        return request.user
    if not guests_are_welcome():
        raise Forbidden("members_only", _("This club is for its members. Sign in to play."))
    ARRIVALS.spend(request.META.get("REMOTE_ADDR"))
    # No member's name can begin so.
    guest = Player(name=f"~{secrets.token_hex(8)}", is_guest=True, language=get_language() or "")
    guest.set_unusable_password()
    guest.save()
    login(request, guest)
    return guest
