from typing import Any

from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.account.models import EmailAddress
from allauth.account.signals import (
    authentication_step_completed,
    email_confirmed,
    password_reset,
    user_logged_in,
)
from django.contrib.admin.models import LogEntry
from django.contrib.auth import signals as auth
from django.contrib.contenttypes.models import ContentType
from django.dispatch import receiver
from django.http import HttpRequest

from ginclub.accounts.caller import guest_of
from ginclub.accounts.membership import guests
from ginclub.accounts.models import Player
from ginclub.accounts.signals import player_leaving
from ginclub.accounts.signin import helped, sessions, tickets
from ginclub.accounts.signin.reclaiming import JUST_CONFIRMED


@receiver(user_logged_in)
def forget_what_was_typed(request: HttpRequest, **kwargs: Any) -> None:
    """Nothing finds a player's sessions, which would hold their address for a year."""
    request.session.pop(AUTHENTICATION_METHODS_SESSION_KEY, None)


@receiver(auth.user_logged_in)
def begin_session(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    sessions.mark_fresh(request.session)
    helped.mark_session(request, user)
    tickets.end_welcomes(user)
    if (guest := guest_of(request)) and guest != user:
        guests.bring_along(guest=guest, member=user)


@receiver(auth.user_logged_out)
def end_session(user: Player | None, **kwargs: Any) -> None:
    if user:
        tickets.end_own(user)


@receiver(email_confirmed)
def note_confirmation(
    request: HttpRequest | None, email_address: EmailAddress, **kwargs: Any
) -> None:
    trust_address(email_address.user)
    if request:
        request.META[JUST_CONFIRMED] = True


@receiver([password_reset, authentication_step_completed])
def trust_address(user: Player, method: str = "code", **kwargs: Any) -> None:
    """A link or a code from a mail has been used."""
    if method == "code" and user.address_is_untried:
        user.address_is_untried = False
        user.save(update_fields=["address_is_untried"])


@receiver(player_leaving)
def forget_admin_history(player: Player, **kwargs: Any) -> None:
    """It holds their name, and deleting their row does not reach it."""
    kind = ContentType.objects.get_for_model(Player)
    LogEntry.objects.filter(content_type=kind, object_id=str(player.pk)).delete()
