"""Signing in by a ticket: its link, or the name and code on a slip."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy

from ginclub.accounts.models import Ticket
from ginclub.accounts.signin import tickets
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
    ticket = tickets.unused().select_related("player").filter(secret=secret).first()
    if ticket is None:
        if Ticket.objects.filter(secret=secret, player=request.user.pk or 0).exists():
            return redirect("/")  # people come back by the link that they know
        return render(request, "account/ticket_spent.html", status=404)
    if request.method == "POST":
        _sign_in(request, ticket)
        return redirect("/")
    context = {"name": ticket.player.name, "address": ticket.is_help and ticket.address}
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
    login(request, tickets.use_ticket(ticket=ticket))
    messages.success(request, render_to_string("account/_choose_password.html"))
