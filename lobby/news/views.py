from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ginclub.accounts.caller import player_of
from lobby.news import latest

ON_THE_PAGE = 50


@require_safe
@login_required
def results(request: HttpRequest) -> HttpResponse:
    rows = latest.result_rows(player_of(request), ON_THE_PAGE)
    return render(request, "news/results.html", {"results": rows})
