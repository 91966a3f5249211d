"""With htmx each view answers with the talk's lines. Without it, the talk is a page of its own."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.log.lookup import find_match
from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.errors import ClubError
from ginclub.web.pages import is_htmx, page_with_a_form
from ginclub.web.slots import about
from lobby.talk import remarks
from lobby.talk.conversations import conversation_at


def _context(request: HttpRequest, match: Match) -> dict[str, Any]:
    return {"talk": conversation_at(match, request)} | about(match=match)


def _show(request: HttpRequest, match: Match, status: int = 200) -> HttpResponse:
    if match.club_player:
        return redirect(match)
    if is_htmx(request):
        template = "talk/_table.html" if "whole" in request.GET else "talk/_lines.html"
        return render(request, template, _context(request, match), status=status)
    if request.method == "POST":
        return redirect("talk", match.pk)
    return render(request, "talk/page.html", _context(request, match))


@page_with_a_form
@login_required
def talk(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match, text = find_match(match_id, player), request.POST.get("text", "")
    if request.method == "POST":
        try:
            remarks.say(match=match, speaker=player, text=text)
        except ClubError as refused:
            if is_htmx(request):
                raise  # a toast, and the words stay in their box
            context = _context(request, match) | {"refused": refused, "typed": text}
            return render(request, "talk/page.html", context, status=refused.status)
        return _show(request, match, status=201)  # so that a copy of this request says no more
    return _show(request, match)


@require_POST
@login_required
def switch(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    remarks.switch_talk(match=match, player=player, on="on" in request.POST)
    return _show(request, match)


@require_POST
@login_required
def show_hidden(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    remarks.set_hidden(match=match, player=player, hidden=False)
    return _show(request, match)


@require_POST
@login_required
def seen(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    remarks.mark_seen(match=find_match(match_id, player), player=player)
    return HttpResponse(status=204)
