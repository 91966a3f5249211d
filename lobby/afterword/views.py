from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lobby.afterword.profiles import find_player, profile_of


@require_safe
@login_required
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = find_player(name)
    context = {"player": player, "profile": profile_of(player)}
    return render(request, "afterword/profile.html", context)
