from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ginclub.accounts.caller import player_of
from ginclub.web.query import asked_page
from lobby.ratings.lookup import ACTIVE_FOR, SHORTEST_TARGET, club_table, rating_of

ROWS = 100


@require_safe
@login_required
def table(request: HttpRequest) -> HttpResponse:
    page = asked_page(request, club_table(), ROWS)
    context = {
        "page": page,
        "rows": enumerate(page, page.start_index()),
        "own": rating_of(player_of(request)),
        "target": SHORTEST_TARGET,
        "days": ACTIVE_FOR.days,
    }
    return render(request, "ratings/table.html", context)
