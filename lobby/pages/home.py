"""The front page, which for a member is the lobby."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.play.moves import limit_for
from games.terms import Pace, Terms
from ginclub.accounts.caller import player_of
from ginclub.errors import NotFound
from lobby.invitations.newcomers import signup_url
from lobby.live import lobby_stamps
from lobby.members.roster import may_play
from lobby.pages.sections import load_sections, sources

IN_THE_LOBBY = {"my-turn": 50, "waiting": 20, "invited": 10, "sent": 10, "tables": 10, "past": 5}
ON_A_PAGE = 50
WINNING_HAND = ["7s", "7h", "7c", "Ad", "2d", "3d", "4d", "Js", "Qs", "Ks"]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _lobby(request) if request.user.is_authenticated else _front_page(request)


def _front_page(request: HttpRequest) -> HttpResponse:
    context = {
        "signup": signup_url(),
        "by_invitation": settings.GINCLUB_SIGNUP == "invitation",
        "hand": WINNING_HAND,
        "limit": limit_for(Pace.DAILY),
    }
    return render(request, "lobby/front.html", context)


def _lobby(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    # Read before the lists, so that a change in between makes the page ask again.
    [stamp] = lobby_stamps([str(player.pk)]).values()
    sections = load_sections(player, {name: slice(most) for name, most in IN_THE_LOBBY.items()})
    unfinished = [sections[name] for name in ("my-turn", "waiting", "invited", "sent")]
    context = {
        "stamp": stamp,
        "unfinished": [section for section in unfinished if section.rows],
        "turns": sections["my-turn"].total,
        "tables": sections["tables"],
        "past": sections["past"],
        "may_play": may_play(player),
        "usual_terms": Terms(),
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
@login_required
def section(request: HttpRequest, name: str) -> HttpResponse:
    """The whole of one list, a page at a time."""
    player = player_of(request)
    known = sources(player)
    if name not in known:
        raise NotFound
    page = Paginator(known[name][1], ON_A_PAGE).get_page(request.GET.get("page"))
    part = slice((page.number - 1) * ON_A_PAGE, page.number * ON_A_PAGE)
    context = {"section": load_sections(player, {name: part})[name], "page": page}
    return render(request, "lobby/section.html", context)
