"""The list of members, helping one in, and slips to print."""

from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.signin import tickets
from ginclub.web.forms import ActionForm
from ginclub.web.handling import runs_long
from ginclub.web.pages import page_with_a_form
from ginclub.web.query import asked_page
from lobby.members.directory import alphabetical
from lobby.organiser import helping, roster
from lobby.organiser.api.shapes import TicketSerializer
from lobby.organiser.pages.access import for_admins
from lobby.organiser.renaming import rename_member
from lobby.organiser.welcomes import mail_is_set_up

MEMBERS_A_PAGE = 100
SLIPS_A_PAGE = 40


class AddressForm(ActionForm):
    email = forms.CharField(
        label=gettext_lazy("Mail address"),
        widget=forms.TextInput({"inputmode": "email", "autocomplete": "off"}),
    )


class NameForm(ActionForm):
    name = forms.CharField(
        label=gettext_lazy("Name"), widget=forms.TextInput({"autocomplete": "off"})
    )


@require_safe
@for_admins
def members(request: HttpRequest, admin: Player) -> HttpResponse:
    flag, search = request.GET.get("flag", ""), request.GET.get("q", "")
    flag = flag if flag in roster.Flag.values else ""
    page = asked_page(request, roster.roster(flag, search), MEMBERS_A_PAGE)
    counts = roster.counts()
    context = {
        "page": page,
        "rows": [(member, roster.flags_of(member)) for member in roster.with_flags(page)],
        "everyone": counts["all"],
        "flags": [(one, counts[one]) for one in roster.Flag],
        "flag": flag,
        "search": search,
    }
    return render(request, "organiser/members.html", context)


@runs_long
@require_POST
@for_admins
def spreadsheet(request: HttpRequest, admin: Player) -> HttpResponse:
    return roster.download(admin=admin)


@page_with_a_form
@for_admins
def member(request: HttpRequest, admin: Player, name: str) -> HttpResponse:
    [found] = roster.with_flags([find_player(name)])
    if (wanted := request.POST.get("form", "")) in (Ticket.Form.LINK, Ticket.Form.SLIP):
        helping.help_in(admin=admin, name=name, form=wanted)
        return redirect("organiser_member", found.name)
    form = AddressForm(request, initial={"email": found.email})
    name_form = NameForm(request, initial={"name": found.name})
    sent_form, other = (name_form, form) if "name" in request.POST else (form, name_form)
    other.is_bound = False
    if name_form.carry_out(rename_member, admin=admin, member_name=name):
        messages.success(request, _("The name is changed."))
        return redirect("organiser_member", name_form.result.name)
    if form.carry_out(helping.offer_address, admin=admin, name=name):
        is_mailed = form.result and mail_is_set_up()
        messages.success(
            request, _("The link is on its way.") if is_mailed else _("The address is saved.")
        )
        return redirect("organiser_member", found.name)
    ticket = helping.in_the_hands_of(admin).filter(player=found).last()
    offer = tickets.unused().filter(player=found, form=Ticket.Form.MAIL, is_help=True).last()
    context = {
        "member": found,
        "flags": roster.flags_of(found),
        "is_newcomer": roster.newcomers().filter(pk=found.pk).exists(),
        "ticket": ticket and _printable(request, ticket),
        "offered": offer and offer.address,
        "form": form,
        "name_form": name_form,
        "sends_mail": mail_is_set_up(),
    }
    return render(request, "organiser/member.html", context, status=sent_form.status)


@require_POST
@for_admins
def remove(request: HttpRequest, admin: Player, name: str) -> HttpResponse:
    helping.remove_newcomer(admin=admin, name=name)
    messages.success(request, _("The account is removed."))
    return redirect("organiser_members")


@page_with_a_form
@for_admins
def slips(request: HttpRequest, admin: Player) -> HttpResponse:
    if request.method == "POST":
        helping.make_missing_slips(admin=admin)
        return redirect("organiser_slips")
    unused = helping.in_the_hands_of(admin).filter(form=Ticket.Form.SLIP)
    by_name = sorted(unused, key=lambda slip: alphabetical(slip.player.name))
    page = asked_page(request, by_name, SLIPS_A_PAGE)
    context = {
        "page": page,
        "slips": [_printable(request, slip) for slip in page],
        "lacking": helping.lacking_slips().count(),
    }
    return render(request, "organiser/slips.html", context)


def _printable(request: HttpRequest, ticket: Ticket) -> dict[str, Any]:
    shown = TicketSerializer(ticket, context={"request": request}).data
    qr_code = segno.make_qr(shown["url"], error="m")
    return {
        **shown,
        "ends_at": ticket.ends_at,
        "qr_code": qr_code.svg_inline(omitsize=True, light="#fff", border=4),
    }
