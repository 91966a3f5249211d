"""The page behind the link that a club with no owner prints at its start."""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.contrib.messages import get_messages
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from ginclub.accounts.models import Player
from ginclub.accounts.signin.forms import SetPassword
from ginclub.accounts.signin.views import SignUp
from ginclub.operations import owner
from ginclub.setup import actions
from ginclub.setup.models import Change
from ginclub.setup.pages.access import unlock
from ginclub.web.pages import page_with_a_form

TEMPLATE = "setup/claim.html"


@page_with_a_form
def claim(request: HttpRequest, secret: str) -> HttpResponse:
    player = request.user
    if isinstance(player, Player) and player.is_owner:
        return redirect("setup")
    owner.check_link(secret)
    if not isinstance(player, Player):
        response: HttpResponse = SignUpAsOwner.as_view()(request, secret=secret)
        return response
    # A new password ends every other sign-in, which may be that of an admin who once helped them.
    form = SetPassword(user=player, data=request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, TEMPLATE, {"form": form})
    with transaction.atomic():
        _appoint(request, player, secret)
        form.save()
    update_session_auth_hash(request, player)
    return redirect("setup_club")


class SignUpAsOwner(SignUp):
    template_name = TEMPLATE

    def is_open(self) -> bool:
        return True

    def get_success_url(self) -> str:
        return reverse("setup_club")

    def form_valid(self, form: Form) -> Any:
        # If someone else has used the link meanwhile, a closed club must gain no member.
        with transaction.atomic():
            response = super().form_valid(form)
            if not form.errors:
                _appoint(self.request, self.user, self.kwargs["secret"])
                list(get_messages(self.request))  # they speak of mail, which is yet to be set up
        return response


def _appoint(request: HttpRequest, player: Player, secret: str) -> None:
    owner.make_owner(player=player, secret=secret)
    actions.log(player, Change.Kind.OWNER)
    unlock(request)
