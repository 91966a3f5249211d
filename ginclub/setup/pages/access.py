"""Only an owner, and only soon after they have typed their password."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin.policy import next_page, on_the_way, page_to_reopen
from ginclub.errors import Forbidden, Malformed
from ginclub.state.rate_limits import Rate
from ginclub.web.forms import ActionForm
from ginclub.web.pages import page_with_a_form

LONGEST_IDLE = 30 * 60  # seconds: long enough to fetch a key from another site
GUESSES = Rate(
    "owner_password", 10, 600, gettext_lazy("You can try %(most)d passwords in ten minutes.")
)
_SEEN_AT = "owner_seen_at"

View = Callable[..., HttpResponseBase]


def _owner(request: HttpRequest) -> Player:
    if not player_of(request).is_owner:
        message = _(
            "Only the club’s owner may do this. While a club has none, its server prints a link "
            "for the owner at each start."
        )
        raise Forbidden("not_the_owner", message)
    return player_of(request)


def unlock(request: HttpRequest) -> None:
    request.session[_SEEN_AT] = time.time()


def for_owners(view: View) -> View:
    """The view is given the owner after the request."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        owner = _owner(request)
        if abs(time.time() - request.session.get(_SEEN_AT, 0)) > LONGEST_IDLE:
            asking = on_the_way(reverse("setup_password"), to=page_to_reopen(request))
            return redirect(f"{asking}#unsent" if request.method == "POST" else asking)
        unlock(request)
        return view(request, owner, **arguments)

    return checked


class PasswordForm(ActionForm):
    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password", "autofocus": True}),
    )


def _check_password(*, owner: Player, password: str) -> None:
    GUESSES.spend(owner.pk)
    if not owner.check_password(password):
        raise Malformed("wrong_password", _("That is not your password."))


@page_with_a_form
@login_required
def ask_password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request)
    if form.carry_out(_check_password, owner=_owner(request)):
        unlock(request)
        return redirect(next_page(request) or "setup")
    return render(request, "setup/password.html", {"form": form}, status=form.status)
