import itertools
import time

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from games.log.lookup import find_match
from ginclub import urls
from ginclub.web.handling import runs_long


def hold(request):
    """Keeps a thread until the test lets go, and with `?match=` that match's lock."""
    if match_id := request.GET.get("match"):
        with transaction.atomic():
            find_match(match_id, None, lock=True)
            _wait()
    else:
        _wait()
    return HttpResponse()


def _wait():
    print("Holding", flush=True)
    while settings.GINCLUB_DATA.with_name("hold").exists():
        time.sleep(0.05)


def large(request):
    return HttpResponse(bytes(16 * 2**20), content_type="image/png")


@runs_long
def endless(request):
    def pieces():
        try:
            yield from itertools.repeat(bytes(2**16))
        finally:
            print("Let go", flush=True)

    return StreamingHttpResponse(pieces())


@csrf_exempt
@runs_long
def upload(request):
    return HttpResponse(str(len(request.body)))


routes = {"hold/": hold, "large.png": large, "endless.png": endless, "upload/": upload}
urlpatterns = [*(path(route, view) for route, view in routes.items()), *urls.urlpatterns]
