"""Guests: visitors who play a club player before they sign up."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from ginclub.accounts.caller import guest_of
from ginclub.accounts.lookup import lock_players, relations_to_players
from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player
from ginclub.accounts.signals import guest_signed_in
from ginclub.errors import Forbidden, NotFound
from ginclub.state.config import config
from ginclub.state.rate_limits import Rate
from ginclub.sweeps import Quarantine

STAY = timedelta(days=7)
ARRIVALS = Rate(
    "guests",
    30,
    3600,
    gettext_lazy("One network may bring %(most)d guests an hour. Sign up to play now."),
)

_quarantine = Quarantine("guest")


def guests_are_welcome() -> bool:
    return config.GINCLUB_SIGNUP == "open"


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


def bring_along(*, guest: Player, member: Player) -> None:
    """The guest turns out to be this member, so their matches and all about them change hands."""
    with suppress(NotFound), transaction.atomic():  # a second tap finds the guest gone
        players = lock_players(guest.pk, member.pk)
        if not players[guest.pk].is_guest or players[member.pk].is_banned:
            return
        guest_signed_in.send(None, guest=guest, member=member)
        for relation in relations_to_players():
            rows, field = relation.field.model._base_manager, relation.field.name
            for pk in list(rows.filter(**{field: guest}).values_list("pk", flat=True)):
                # Where a player may have only one, such as a try at a deal, the member's stands.
                with suppress(IntegrityError), transaction.atomic():
                    rows.filter(pk=pk).update(**{field: member})
        erase(pk=guest.pk)


def clear_away_old() -> None:
    old = Player.objects.filter(is_guest=True, joined_at__lt=timezone.now() - STAY)
    for pk in old.values_list("pk", flat=True):
        with _quarantine.skip_on_error(pk):
            erase(pk=pk, is_guest=True)  # unless they have just signed up
