from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ginclub.accounts.authentication import player_of
from lobby import blocks
from lobby.members import find_player


@require_safe
@login_required
def blocked(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/blocked.html", {"others": blocks.blocked_by(player_of(request))})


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
