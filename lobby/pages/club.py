"""The Club tab."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
@login_required
def club(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/club.html")
