"""The list of members."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ginclub.accounts.caller import player_of
from ginclub.web.query import asked_page
from lobby.afterword.authority import authorities
from lobby.members import directory

ON_A_PAGE = 50
RECENT_PARTNERS = 5


@require_safe
@login_required
def members(request: HttpRequest) -> HttpResponse:
    player, typed = player_of(request), request.GET.get("q", "").strip()
    page = asked_page(request, directory.search(player, typed), ON_A_PAGE)
    at_the_top = page.number == 1 and not typed
    recent = directory.recent_partners(player)[:RECENT_PARTNERS] if at_the_top else []
    points = authorities([*recent, *page])
    context = {
        "typed": typed,
        "longest": directory.LONGEST_SEARCH,
        "page": page,
        "recent": [(member, points[member.id]) for member in recent],
        "found": [(member, points[member.id]) for member in page],
    }
    return render(request, "members/list.html", context)
