"""The page behind the link that a club with no admin prints at its start."""

from typing import Any

from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from ginclub.accounts.models import Player
from ginclub.accounts.signals import admin_acted
from ginclub.accounts.signin import first_admin
from ginclub.accounts.signin.views import SignUp
from ginclub.web.pages import page_with_a_form

TEMPLATE = "organiser/first_admin.html"


@page_with_a_form
def start(request: HttpRequest, secret: str) -> HttpResponse:
    player = request.user
    if isinstance(player, Player) and player.is_admin:
        return redirect("organiser")
    first_admin.check_link(secret)
    if not isinstance(player, Player):
        response: HttpResponse = SignUpAsAdmin.as_view()(request, secret=secret)
        return response
    if request.method == "POST":
        _appoint(player, secret)
        return redirect("organiser")
    return render(request, TEMPLATE)


class SignUpAsAdmin(SignUp):
    template_name = TEMPLATE

    def is_open(self) -> bool:
        return True

    def get_success_url(self) -> str:
        return reverse("organiser")

    def form_valid(self, form: Form) -> Any:
        # If someone else has used the link meanwhile, a closed club must gain no member.
        with transaction.atomic():
            response = super().form_valid(form)
            if not form.errors:
                _appoint(self.user, self.kwargs["secret"])
        return response


@transaction.atomic
def _appoint(player: Player, secret: str) -> None:
    first_admin.make_first_admin(player=player, secret=secret)
    admin_acted.send(None, admin=player, kind="first_admin", subject=player)
