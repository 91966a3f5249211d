"""Guests: visitors who play a club player before they sign up."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import get_user, login
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player
from ginclub.errors import Forbidden
from ginclub.state.rate_limits import Rate
from ginclub.sweeps import Quarantine

STAY = timedelta(days=7)
ARRIVALS = Rate(
    "guests",
    30,
    3600,
    gettext_lazy("One network may bring %(most)d guests an hour. Sign up to play now."),
)


def guests_are_welcome() -> bool:
    return settings.GINCLUB_SIGNUP == "open"


def guest_of(request: HttpRequest) -> Player | None:
    """The guest whose browser this is, also on a page where they are only a visitor."""
    player = get_user(request)
    return player if isinstance(player, Player) and player.is_guest else None


def player_or_new_guest(request: HttpRequest) -> Player:
    """Whoever is signed in, or else a new guest, who now is. Only for a POST."""
    if player := request.user if isinstance(request.user, Player) else guest_of(request):
        return player
    if not guests_are_welcome():
        raise Forbidden("members_only", _("This club is for its members. Sign in to play."))
    ARRIVALS.spend(request.META.get("REMOTE_ADDR"))
    # No member's name can begin so.
    guest = Player(name=f"~{secrets.token_hex(8)}", is_guest=True, language=get_language() or "")
    guest.set_unusable_password()
    guest.save()
    login(request, guest)
    return guest


class ConfineGuests(MiddlewareMixin):
    _CONFINED = "ginclub.guest_as_visitor"

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> None:
        is_guest = isinstance(request.user, Player) and request.user.is_guest
        if is_guest and not hasattr(view, "open_to_guests"):
            request.user, request.META[self._CONFINED] = AnonymousUser(), True

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A guest has no account to sign in to."""
        if self._CONFINED in request.META:
            for header in ("Location", "HX-Redirect"):
                path, mark, query = response.get(header, "").partition("?")
                if path == reverse("account_login"):
                    response[header] = reverse("account_signup") + mark + query
        return response


_quarantine = Quarantine("guest")


def clear_away_old() -> None:
    old = Player.objects.filter(is_guest=True, joined_at__lt=timezone.now() - STAY)
    for pk in old.values_list("pk", flat=True):
        with _quarantine.skip_on_error(pk):
            erase(pk=pk, is_guest=True)  # unless they have just signed up
