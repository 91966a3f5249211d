"""Where the club departs from allauth's defaults."""

from pathlib import PurePath
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from ginclub.accounts import names
from ginclub.accounts.caller import guest_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses, mail, policy, tickets
from ginclub.accounts.signin.limits import name_the_limit

_MISMATCH = _("That name or address and that password do not match.")
_LOBBY = ("", "/")
_NOTES = {
    "email_confirmed": _("Your address is confirmed."),
    "email_confirmation_failed": _("Another player has already confirmed this address."),
    "password_changed": _("Your new password is saved."),
    "password_set": _("Your new password is saved."),
}


class ClubAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": _("You have already given this address."),
        "email_password_mismatch": _MISMATCH,
        "email_taken": _("This address already has an account. You can sign in with it."),
        "enter_current_password": _("That is not your current password."),
        "incorrect_code": _("That is not the code in the mail."),
        "username_password_mismatch": _MISMATCH,
        "username_taken": _("This name is taken. Choose another."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return policy.signup_is_open(request)

    def is_safe_url(self, url: str) -> bool:
        return policy.is_local(url)

    def is_ajax(self, request: HttpRequest) -> bool:
        return False  # programs have the API

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_name(username)
        names.check_not_reserved(username)
        if Player.objects.named(username):
            raise self.validation_error("username_taken")
        return username

    def clean_email(self, email: str) -> str:
        addresses.validate_address(email)
        return email

    def validate_unique_email(self, email: str) -> str:
        if addresses.is_taken(email):
            raise self.validation_error("email_taken")
        return email

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up stays the same player, and so keeps their matches."""
        player = guest_of(request) or Player()
        player.is_guest, player.joined_at = False, timezone.now()
        return player

    def save_user(
        self, request: HttpRequest, user: Player, form: Form, commit: bool = True
    ) -> Player:
        # Hashing the password is slow, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        user.language = get_language() or ""
        with transaction.atomic():
            user.save()
        return user

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])  # a whole row could undo a sanction just given
        tickets.end_own(user)

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return not email_address.primary

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            raise ValidationError(name_the_limit("login_failed"), "too_fast") from None

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's would count afresh for each Host header, and for each spelling of a name.
        return names.key_of(credentials.get("email") or credentials.get("username", ""))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail.send(name=PurePath(template_prefix).name, address=email, facts=context)

    def send_notification_mail(
        self,
        template_prefix: str,
        user: Player,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        self.send_mail(template_prefix, email or user.email, {"user": user, **(context or {})})

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        message_context: dict[str, Any] | None = None,
        extra_tags: str = "",
        message: str | None = None,
    ) -> None:
        """Only what the next page does not make plain."""
        name = PurePath(message_template or "").stem
        if name == "email_confirmation_sent":
            is_new = request.path == reverse("account_signup")
            if is_new and (policy.next_page(request) in _LOBBY or not policy.club_sends_mail()):
                return  # the lobby itself asks for the confirmation, where one can come
            sent = render_to_string("account/_confirmation_sent.html", message_context, request)
            messages.add_message(request, level, sent)
        elif name in _NOTES:
            messages.add_message(request, level, _NOTES[name])
