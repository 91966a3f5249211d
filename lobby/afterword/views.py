from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.log.lookup import find_match
from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.errors import ClubError
from ginclub.web.pages import is_htmx, page_with_a_form
from ginclub.web.slots import about
from lobby.afterword import kudos
from lobby.afterword.exchange import afterword_of


def _to_the_summary(match: Match) -> HttpResponse:
    return redirect(f"{match.get_absolute_url()}#afterword")


@page_with_a_form
@login_required
def afterword(request: HttpRequest, match_id: str) -> HttpResponse:
    """Takes the summary's form, and brings an open summary the partner's words."""
    player = player_of(request)
    match = find_match(match_id, player)
    if request.method == "POST":
        return _give(request, match, player)
    if not is_htmx(request):
        return _to_the_summary(match)
    context = {"afterword": afterword_of(match, request), "live": True} | about(match=match)
    return render(request, "afterword/_received.html", context)


def _give(request: HttpRequest, match: Match, player: Player) -> HttpResponse:
    text = request.POST.get("text", "")
    try:
        kudos.give_kudos(match=match, giver=player, text=text)
    except ClubError as refused:
        if not kudos.is_repeat(match=match, giver=player, text=text):
            context = {
                "match_id": match.pk,
                "afterword": afterword_of(match, request),
                "refused": refused,
                "typed": text,
            }
            return render(request, "afterword/refused.html", context, status=refused.status)
    return _to_the_summary(match)


@require_POST
@login_required
def hide(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    kudos.set_hidden(match=match, player=player, hidden="show" not in request.POST)
    return _to_the_summary(match)


@require_POST
@login_required
def seen(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    kudos.mark_seen(match=match, player=player)
    return HttpResponse(status=204) if is_htmx(request) else _to_the_summary(match)
