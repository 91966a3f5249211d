from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.log import find_match
from games.models import Match
from ginclub.accounts.authentication import player_of
from ginclub.errors import Refused
from lobby.afterword import kudos
from lobby.afterword.profiles import profile_of
from lobby.blocks import has_blocked
from lobby.members import find_player


def _to_the_card(match: Match) -> HttpResponse:
    return redirect(f"{match.get_absolute_url()}#afterword")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def afterword(request: HttpRequest, match_id: str) -> HttpResponse:
    """Takes the card's form. It is a page of its own only to show a refusal beside the words."""
    player = player_of(request)
    match, text = find_match(match_id, player), request.POST.get("text", "")
    if request.method == "POST":
        try:
            kudos.give_kudos(match=match, giver=player, text=text)
        except Refused as refused:
            context = {"match": match, "refused": refused, "typed": text}
            return render(request, "afterword/refused.html", context, status=refused.status)
    return _to_the_card(match)


@require_POST
@login_required
def hide(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    kudos.set_hidden(match=match, player=player, hidden="show" not in request.POST)
    return _to_the_card(match)


@require_POST
@login_required
def seen(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    kudos.mark_seen(match=match, player=player)
    return HttpResponse(status=204) if "HX-Request" in request.headers else _to_the_card(match)


@require_safe
@login_required
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = find_player(name)
    context = {
        "player": player,
        "profile": profile_of(player),
        "blocked": has_blocked(player=player_of(request), other=player),
    }
    return render(request, "afterword/profile.html", context)
