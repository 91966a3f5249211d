from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from ginclub.health import healthz
from ginclub.middleware import View
from ginclub.operations.metrics import metrics

MONITORED: dict[str, View] = {"/healthz": healthz, "/metrics": metrics}


def answer_monitors(get_response: View) -> View:
    """A monitor calls each server by its own address, which the check of the host would refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in MONITORED:
            return get_response(request)
        response = MONITORED[request.path](request)
        add_never_cache_headers(response)
        return response

    return middleware
