import time

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.template import engines
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.response import Response

from ginclub import urls
from ginclub.celery import app
from ginclub.sweeps import SWEEPS
from lobby.organiser.models import Announcement

NOTHING = engines["django"].from_string("<!doctype html><p>{{ user.name }}")


@login_required
def empty_page(request):
    return HttpResponse(NOTHING.render(request=request))


@extend_schema(exclude=True)
@api_view()
def nothing(request):
    return Response({})


@extend_schema(exclude=True)
@api_view()
def tick(request):
    """Runs each sweep that beat starts every few seconds, and says how long they took."""
    names = [name for name, entry in app.conf.beat_schedule.items() if entry["schedule"] <= 5]
    sweeps = [SWEEPS[name] for name in names]
    began = time.perf_counter()
    for sweep in sweeps:
        sweep()
    return Response({"seconds": time.perf_counter() - began})


@extend_schema(exclude=True)
@api_view()
def announcing(request):
    return Response(Announcement.objects.exclude(posted_up_to=None).exists())


def _ahead_of(module, *routes):
    """So that a route and its yardstick take as long to find."""
    place = next(n for n, route in enumerate(urlpatterns) if f"'{module}'" in repr(route))
    urlpatterns[place:place] = routes


urlpatterns = list(urls.urlpatterns)
_ahead_of("games.urls", path("nothing/", empty_page))
_ahead_of(
    "games.api_urls",
    path("api/v1/nothing/", nothing),
    path("api/v1/tick/", tick),
    path("api/v1/announcing/", announcing),
)
