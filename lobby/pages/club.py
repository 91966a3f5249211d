"""The Club tab. Results, ratings and championships come to it through its slots."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ginclub.accounts.caller import player_of
from lobby.members import directory

FACES_SHOWN = 8


@require_safe
@login_required
def club(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    people = directory.recent_partners(player)[:FACES_SHOWN]
    if room := FACES_SHOWN - len(people):
        people += directory.clubmates(player, but={one.id for one in people}, most=room)
    return render(request, "lobby/club.html", {"people": people})
