import time

from django.urls import path
from django.utils.module_loading import import_string
from rest_framework.decorators import api_view
from rest_framework.response import Response

from ginclub import urls
from ginclub.celery import app


@api_view()
def nothing(request):
    return Response({})


@api_view()
def tick(request):
    """Runs each sweep that beat starts every few seconds, and says how long they took."""
    names = [name for name, entry in app.conf.beat_schedule.items() if entry["schedule"] <= 5]
    sweeps = list(map(import_string, names))
    began = time.perf_counter()
    for sweep in sweeps:
        sweep()
    return Response({"seconds": time.perf_counter() - began})


# Just ahead of the move's own route, so that both take as long to find.
_matches = next(n for n, route in enumerate(urls.urlpatterns) if "games.api_urls" in repr(route))
urlpatterns = list(urls.urlpatterns)
urlpatterns[_matches:_matches] = [path("api/v1/nothing/", nothing), path("api/v1/tick/", tick)]
