from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from ginclub.web.slots import about
from lobby.afterword.authority import authority_of, partners_of
from lobby.members.blocks import has_blocked
from lobby.statistics.scorecards import scorecards_of


def profile_of(player: Player) -> dict[str, Any]:
    return {
        "player": player,
        "joined": player.joined_at.date(),
        "authority": authority_of(player),
        "partners": partners_of(player),
        "scorecard": scorecards_of([player.pk])[player.pk],
    }


@require_safe
@login_required
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = find_player(name)
    context = profile_of(player) | {
        "may_invite": may_play(player_of(request)) and not player.is_banned,
        "blocked": has_blocked(player=player_of(request), other=player),
    }
    return render(request, "profiles/profile.html", context | about(player=player))
