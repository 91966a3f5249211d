from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.errors import ClubError
from ginclub.web.pages import page_with_a_form
from lobby.members import blocks
from lobby.pages.forms import BlockForm


@page_with_a_form
@login_required
def blocked(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = BlockForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return block(request, form.cleaned_data["name"].name)
        except ClubError as refused:
            form.add_error("name", refused.message)
    context = {"form": form, "others": blocks.blocked_by(player)}
    return render(request, "lobby/blocked.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def block(request: HttpRequest, name: str) -> HttpResponse:
    blocks.block(player=player_of(request), other=find_player(name))
    messages.success(request, _("Blocked. They will not be told."))
    return redirect("blocked")


@require_POST
@login_required
def unblock(request: HttpRequest, name: str) -> HttpResponse:
    blocks.unblock(player=player_of(request), other=find_player(name))
    messages.success(request, _("Unblocked."))
    return redirect("blocked")
