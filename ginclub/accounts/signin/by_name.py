"""Signing up by a name alone, for someone who was invited and only wants to sit down.

The way back in is a code by mail, another browser's ticket or an admin's slip.
"""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.accounts.signin.forms import TidyForm
from ginclub.accounts.signin.limits import WINDOW, name_the_limit
from ginclub.accounts.signin.policy import club_sends_mail
from ginclub.errors import TooFast


class SignUpByName(TidyForm):
    username = forms.CharField(widget=forms.TextInput({"autocomplete": "given-name"}))
    email = forms.EmailField(required=False, widget=forms.EmailInput({"autocomplete": "email"}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("Mail address, if you like")
        self.fields["email"].help_text = (
            _("To call you for your turn, and to let you back in. Players never see it.")
            if club_sends_mail()
            else _("The club sends no mail yet, so only this browser will know you.")
        )

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))

    def clean_email(self) -> str:
        """Another's address passes too. It stays a claim that opens nothing and gets no notices."""
        address: str = self.cleaned_data["email"]
        if address:
            addresses.validate_address(address)
        return address

    def save(self) -> Player:
        name, address = self.cleaned_data["username"], self.cleaned_data["email"]
        player = Player(name=name, email=address, language=get_language() or "")
        player.set_unusable_password()
        player.save()
        if address:
            EmailAddress.objects.create(user=player, email=address, primary=True)
        return player

    def refuse_the_name(self) -> None:
        self.add_error("username", get_adapter().validation_error("username_taken"))


def count_attempt(request: HttpRequest) -> None:
    """Against the same allowance as the sign-up page's."""
    if not ratelimit.consume(request, action="signup"):
        raise TooFast(name_the_limit("signup"), wait=WINDOW)


def welcome(request: HttpRequest, player: Player) -> None:
    login(request, player)
    if player.email and ratelimit.consume(request, action="confirm_email", key=player.email):
        EmailAddress.objects.get(user=player).send_confirmation(request, signup=True)
        if club_sends_mail():
            message = _("To be called for your turns, open the link in our mail to %(address)s.")
            messages.info(request, message % {"address": player.email})
