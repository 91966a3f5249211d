"""The overview, and the first step."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ginclub.accounts.models import Player
from ginclub.setup import actions
from ginclub.setup.forms.club import ClubForm
from ginclub.setup.models import Change
from ginclub.setup.pages.access import for_owners
from ginclub.setup.pages.steps import club_step, show
from ginclub.web.pages import page_with_a_form
from ginclub.web.query import asked_page

CHANGES_A_PAGE = 20


@require_safe
@for_owners
def overview(request: HttpRequest, owner: Player) -> HttpResponse:
    changes = Change.objects.select_related("by")
    return show(request, "overview", page=asked_page(request, changes, CHANGES_A_PAGE))


@page_with_a_form
@for_owners
def club(request: HttpRequest, owner: Player) -> HttpResponse:
    form, is_first = ClubForm(request), not club_step().is_done

    def save(**typed: str) -> None:
        kind = Change.Kind.CLUB
        actions.change(owner=owner, kind=kind, choices=form.choices(), detail=form.summary())

    if not form.carry_out(save):
        return show(request, "club", form=form, is_first=is_first)
    if is_first:
        return redirect("setup_mail")
    messages.success(request, _("The club’s settings are saved."))
    return redirect("setup")
