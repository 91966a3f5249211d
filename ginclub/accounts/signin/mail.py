"""The words of account mail, under allauth's name for each."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NotRequired, TypedDict

from allauth.core import context
from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.accounts.signals import mail_written
from ginclub.accounts.signin.addresses import is_confirmed, is_taken, reachable_at
from ginclub.accounts.signin.policy import next_page, on_the_way

Facts = dict[str, Any]


class Words(TypedDict):
    subject: str
    lines: list[str]
    path: str
    button: str
    stress: NotRequired[str]
    expires_at: NotRequired[datetime]


def _onward(name: str, *args: str) -> str:
    """One who was on the way to an invitation or a table goes on to it from the mail."""
    return on_the_way(reverse(name, args=args), to=next_page(context.request))


def _confirmation(player: Player, facts: Facts) -> Words:
    if is_taken(facts["address"]):  # which only its owner may learn
        return _address_in_use(player, reachable_at(facts["address"])[0])
    return Words(
        subject=_("Confirm your address"),
        lines=[
            _("Confirm this address for the player %s, and we will write when it is your turn.")
            % player.name,
            _("If that is not you, ignore this mail: no more will follow."),
        ],
        path=reverse("account_confirm_email", args=[facts["key"]]),
        button=_("Confirm the address"),
    )


def _address_in_use(newcomer: Player, owner: Player) -> Words:
    names = {"newcomer": newcomer.name, "owner": owner.name}
    return Words(
        subject=_("You already have an account"),
        lines=[
            _(
                "Someone sat down to play as %(newcomer)s and gave this address, which stays with "
                "your account, %(owner)s."
            )
            % names,
            _(
                "If it was you, that match goes on in the browser where you sat down. Choose a "
                "password there, or give another address, so as not to lose it."
            ),
            _("If it was not, there is nothing to do."),
        ],
        path=reverse("account_login"),
        button=_("Sign in"),
    )


def _code(player: Player, facts: Facts) -> Words:
    return Words(
        subject=_("Your sign-in code: %s") % facts["code"],
        lines=[
            _("To sign in as %s, enter this code on the page where you asked for it:")
            % player.name,
            facts["code"],
            _("It works for ten minutes. If you did not ask for it, ignore this mail."),
        ],
        path=_onward("account_confirm_login_code"),
        button=_("Enter the code"),
        stress=facts["code"],
        expires_at=timezone.now() + timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT),
    )


def _reset(player: Player, facts: Facts) -> Words:
    return Words(
        subject=_("Choose a new password"),
        lines=[
            _("Here is the link to choose a new password for %s. It works for three days.")
            % player.name,
            _("If you did not ask for it, ignore this mail: your password stays as it is."),
        ],
        path=_onward("account_reset_password_from_key", facts["uid"], facts["key"]),
        button=_("Choose a password"),
    )


def _password_changed(player: Player, facts: Facts) -> Words | None:
    if not is_confirmed(player):
        return None
    return Words(
        subject=_("Your password has changed"),
        lines=[
            _("The player %s has a new password. If that was not you, choose another now.")
            % player.name
        ],
        path=reverse("account_reset_password"),
        button=_("Choose a password"),
    )


def _address_changed(player: Player, facts: Facts) -> Words:
    return Words(
        subject=_("Your address has changed"),
        lines=[
            _("Mail for the player %(name)s now goes to %(address)s.")
            % {"name": player.name, "address": facts["to_email"]},
            _("If that was not you, sign in, change it back and choose a new password."),
        ],
        path=reverse("account_email"),
        button=_("Open the settings"),
    )


_WRITERS: dict[str, Callable[[Player, Facts], Words | None]] = {
    "email_confirmation": _confirmation,
    "email_confirmation_signup": _confirmation,
    "login_code": _code,
    "password_reset_key": _reset,
    "password_changed": _password_changed,
    "password_set": _password_changed,
    "email_changed": _address_changed,
}


def send(*, name: str, address: str, facts: Facts) -> None:
    """allauth's other mail would only repeat what the player has just seen."""
    if name not in _WRITERS:
        return
    player = facts.get("user") or reachable_at(address)[0]
    with translation.override(player.language or translation.get_language()):
        if words := _WRITERS[name](player, facts | {"address": address}):
            mail_written.send(None, address=address, player=player, words=words)
