from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.utils.cache import add_never_cache_headers

from ginclub.web.handling import MONITORED
from ginclub.web.middleware import View


def answer_monitors(get_response: View) -> View:
    """A monitor calls each server by its own address, which the check of the host would refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in MONITORED:
            return get_response(request)
        request.resolver_match = resolve(request.path)
        response: HttpResponse = request.resolver_match.func(request)
        add_never_cache_headers(response)
        return response

    return middleware
