"""The front page, which for a member is the lobby."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.play.moves import limit_for
from games.terms import Pace
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from ginclub.accounts.signin.policy import signup_url
from ginclub.errors import NotFound
from ginclub.state.config import config
from ginclub.web.pages import is_htmx
from ginclub.web.query import asked_page
from lobby.afterword.authority import words_this_week
from lobby.afterword.exchange import words_waiting
from lobby.invitations.board import TABLES_IN_THE_LOBBY
from lobby.invitations.labels import terms_line
from lobby.invitations.lengths import USUAL_TERMS, plainest
from lobby.members.directory import clubmates
from lobby.pages.sections import SECTIONS, Lists

UNFINISHED = {"my-turn": 50, "waiting": 20, "invited": 10, "sent": 10}  # and how many are shown
PAST_IN_THE_LOBBY = 5
FOR_GUESTS = ("my-turn", "waiting", "past")
ON_A_PAGE = 50
WINNING_HAND = ["7s", "7h", "7c", "Ad", "2d", "3d", "4d", "Js", "Qs", "Ks"]


@open_to_guests
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _lobby(request)
    if is_htmx(request):  # an open lobby, whose session has ended
        return redirect_to_login(request.path)
    context = {
        "signup": signup_url(reverse("new_match")),
        "by_invitation": config.GINCLUB_SIGNUP == "invitation",
        "hand": WINNING_HAND,
        "limit": limit_for(Pace.DAILY),
    }
    return render(request, "lobby/front.html", context)


def _lobby(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    lists = Lists(player)
    most = UNFINISHED | {"tables": TABLES_IN_THE_LOBBY, "past": PAST_IN_THE_LOBBY}
    names = FOR_GUESTS if player.is_guest else most
    ids = {name: lists.ids(name) for name in names}
    sections = lists.sections({name: list(ids[name][: most[name]]) for name in names})
    context = {
        # Each with its total. The other two have none, which would cost a query or a refresh.
        "unfinished": [(sections[n], len(ids[n])) for n in UNFINISHED if ids.get(n)],
        "past": sections["past"],
        "more_past": len(sections["past"].rows) == PAST_IN_THE_LOBBY,
        "turns_waiting": len(ids["my-turn"]),
        "may_play": may_play(player),
    }
    if player.is_guest:
        context |= {"signup": signup_url(), "signup_to_invite": signup_url(reverse("new_match"))}
        return render(request, "lobby/guest_lobby.html", context)
    context |= {
        "stamp": lists.stamp,
        "tables": sections["tables"],
        "more_tables": len(sections["tables"].rows) == TABLES_IN_THE_LOBBY,
    }
    if not is_htmx(request):  # a refresh takes only the lists
        context |= _beside_the_lists(player, lists)
    return render(request, "lobby/lobby.html", context)


def _beside_the_lists(player: Player, lists: Lists) -> dict[str, Any]:
    is_new = may_play(player) and not lists.has_played_a_person
    return {
        "whole": True,
        "clubmates": clubmates(player, but=lists.invitees) if is_new else [],
        "usual_terms": terms_line(plainest(USUAL_TERMS)),
        "words_waiting": words_waiting(player),
        "words_this_week": words_this_week(),
    }


@open_to_guests
@require_safe
@login_required
def section(request: HttpRequest, name: str) -> HttpResponse:
    """The whole of one list, a page at a time."""
    player = player_of(request)
    if name not in (FOR_GUESTS if player.is_guest else SECTIONS):
        raise NotFound
    by_host = name in ("invited", "tables") and "host" in request.GET
    host = find_player(request.GET["host"]) if by_host else None
    lists = Lists(player, host)
    page = asked_page(request, lists.ids(name), ON_A_PAGE)
    shown = lists.sections({name: list(page)})[name]
    context = {"section": shown, "page": page}
    return render(request, "lobby/section.html", context)
