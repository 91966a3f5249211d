"""Signing in by a ticket's link or code, and making one for another browser."""

import segno
from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy

from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Ticket
from ginclub.accounts.signin import sessions, tickets
from ginclub.accounts.signin.reclaiming import shut_everyone_out
from ginclub.accounts.signin.ways_in import has_nothing_to_try
from ginclub.web.forms import ActionForm
from ginclub.web.pages import page_with_a_form


class SlipForm(ActionForm):
    name = forms.CharField(
        label=gettext_lazy("Your name, as on the slip"),
        widget=forms.TextInput({"autocomplete": "username", "spellcheck": "false"}),
    )
    code = forms.CharField(
        label=gettext_lazy("Code from the slip"),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "numeric"}),
    )


@page_with_a_form
def by_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening it spends nothing, since mail software and messengers open links by themselves."""
    ticket = tickets.usable().select_related("player").filter(secret=secret).first()
    if ticket is None:
        if Ticket.objects.filter(secret=secret, player=request.user.pk or 0).exists():
            return redirect("/")  # people come back by the link that they know
        return render(request, "account/ticket_spent.html", status=404)
    if request.method == "POST":
        _sign_in(request, ticket)
        return redirect("/")
    context = {
        "name": ticket.player.name,
        "address": ticket.is_help and ticket.address,
        "signs_others_out": ticket.replaces_an_address,
    }
    return render(request, "account/ticket.html", context)


@page_with_a_form
def by_code(request: HttpRequest) -> HttpResponse:
    def enter(name: str, code: str) -> None:
        network = request.META.get("REMOTE_ADDR", "")
        _sign_in(request, tickets.ticket_with_code(name=name, code=code, network=network))

    form = SlipForm(request)
    if form.carry_out(enter):
        return redirect("/")
    return render(request, "account/slip.html", {"form": form}, status=form.status)


def _sign_in(request: HttpRequest, ticket: Ticket) -> None:
    with transaction.atomic():
        is_taken_back = ticket.replaces_an_address
        player = tickets.use_ticket(ticket=ticket)
        if is_taken_back:  # the old address may be a stranger's, who has come in by it
            shut_everyone_out(player)
    sessions.make_room_for(request, player)
    login(request, player)
    # To one with nothing else to try, the lobby makes the same offer at every visit.
    if ticket.form != Ticket.Form.OWN and not has_nothing_to_try(player):
        messages.success(request, render_to_string("account/_choose_password.html"))


@login_required
@page_with_a_form
def another_browser(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if request.method == "POST":
        tickets.make_own(player=player)
        return redirect("another_browser")
    context = {}
    if ticket := tickets.own_ticket(player):
        link = request.build_absolute_uri(ticket.get_absolute_url())
        context = {
            "link": link,
            "qr_code": segno.make_qr(link).svg_inline(scale=5, light="#fff"),
            "typed_at": request.build_absolute_uri(reverse("slip")),
            "code": f"{ticket.code[:4]} {ticket.code[4:]}",
        }
    return render(request, "account/another_browser.html", context)
