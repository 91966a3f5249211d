"""The front page, which for a player is the Play tab."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.daily.models import Attempt
from games.play.moves import limit_for
from games.terms import Pace
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from ginclub.accounts.signin.policy import signup_url
from ginclub.errors import NotFound
from ginclub.state.config import config
from ginclub.text.numbers import signed
from ginclub.web.pages import is_htmx
from ginclub.web.query import asked_page
from lobby.afterword.exchange import words_waiting
from lobby.members.directory import clubmates
from lobby.pages.sections import SECTIONS, Lists

TURNS_SHOWN, INVITATIONS_SHOWN, CLUBMATES_SHOWN = 5, 2, 4
FOR_GUESTS = ("my-turn", "waiting", "past")
ON_A_PAGE = 50
WINNING_HAND = ["7s", "7h", "7c", "Ad", "2d", "3d", "4d", "Js", "Qs", "Ks"]
_TRIES = Attempt.objects.values_list("points", "match__turn")


@open_to_guests
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _play(request)
    if is_htmx(request):  # an open page, whose session has ended
        return redirect_to_login(request.path)
    context = {
        "signup": signup_url(reverse("new_match")),
        "by_invitation": config.GINCLUB_SIGNUP == "invitation",
        "hand": WINNING_HAND,
        "limit": limit_for(Pace.DAILY),
    }
    return render(request, "lobby/front.html", context)


def _play(request: HttpRequest) -> HttpResponse:
    """Rows only for what asks something of the player. Every other list is one line."""
    player = player_of(request)
    lists = Lists(player)
    turns, invited = lists.ids("my-turn"), [] if player.is_guest else lists.ids("invited")
    shown = lists.sections(
        {
            "my-turn": list(turns[:TURNS_SHOWN]),
            "invited": list(invited[:INVITATIONS_SHOWN]),
            "past": lists.just_ended(),
        }
    )
    daily = _deal_of_the_day(player) if may_play(player) else None
    context = {
        "turns": shown["my-turn"],
        "turns_waiting": len(turns),
        "running": len(turns) + len(lists.ids("waiting")),
        "invited": shown["invited"],
        "invitations": len(invited),
        "just_ended": shown["past"],
        "folded": lists.folded(),
        "is_new": not lists.has_past_matches,
        "daily": daily,
        "stamp": lists.stamp,
        "signup": player.is_guest and signup_url(),
        "may_play": may_play(player),
        **({"first": lists.first_turn()} if turns else _suggestion(player, lists, daily)),
    }
    if not is_htmx(request):  # a refresh leaves the banners as they are, open or shut
        context |= {
            "whole": True,
            "words_waiting": lists.has_past_matches and words_waiting(player),
        }
    return render(request, "lobby/play/page.html", context)


def _deal_of_the_day(player: Player) -> dict[str, Any]:
    tried = _TRIES.filter(
        match__closes_at__gt=timezone.now(), player=player.pk, on_the_day=not player.is_guest
    )
    points, turn = next(iter(tried), (None, None))
    return {
        "is_over": bool(tried) and turn is None,
        "is_running": turn is not None,
        "points": points and signed(points),
    }


def _suggestion(player: Player, lists: Lists, daily: dict[str, Any] | None) -> dict[str, Any]:
    """The one thing to do when no turn waits."""
    if daily is None:
        return {}
    if player.is_guest:
        return {"suggestion": "practice"}
    if not lists.has_a_partner:
        others = clubmates(player, but=lists.invitees, most=CLUBMATES_SHOWN)
        return {"suggestion": "partner", "clubmates": others}
    return {"suggestion": "practice" if daily["is_over"] else "daily"}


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
