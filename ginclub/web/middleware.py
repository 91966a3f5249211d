"""What every request passes through."""

import codecs
import ipaddress
import socket
from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import resolve
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from ginclub.db.trouble import is_outage
from ginclub.errors import ClubError, Malformed, TooLarge, database_trouble
from ginclub.web.error_pages import explain, is_api
from ginclub.web.handling import MONITORED, handling_of
from ginclub.web.signed_out import leads_to_sign_in, turn_back

View: TypeAlias = Callable[[HttpRequest], HttpResponse]


def guard(get_response: View) -> View:
    """Refuses at once what no view should have to think about."""

    def middleware(request: HttpRequest) -> HttpResponse:
        _restore_origin(request)
        response: HttpResponse
        if request.path in MONITORED:  # a monitor calls each server by its own address
            request.resolver_match = resolve(request.path)
            response = request.resolver_match.func(request)
        elif refused := _too_large(request) or _bad_text(request) or _foreign_host(request):
            response = explain(request, refused)
        else:
            response = get_response(request)
        # Pages are private, and going back must never show a stale one.
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def _restore_origin(request: HttpRequest) -> None:
    """Under a proxy's strict referrer policy a form's origin is null, which CSRF refuses."""
    meta = request.META
    # No page can forge the second header.
    if meta.get("HTTP_ORIGIN") == "null" and meta.get("HTTP_SEC_FETCH_SITE") == "same-origin":
        meta["HTTP_ORIGIN"] = settings.GINCLUB_URL or f"{request.scheme}://{request.get_host()}"


def _too_large(request: HttpRequest) -> ClubError | None:
    length = int(request.META.get("CONTENT_LENGTH") or 0)
    if length and length > (limit := handling_of(request.path_info).largest_body):
        message = _("A request may be at most %(size)d KiB.") % {"size": limit // 1024}
        return TooLarge("too_large", message)
    return None


def _bad_text(request: HttpRequest) -> ClubError | None:
    # Django reads a form in the charset that it declares, and some can spell a lone surrogate.
    charset = None if is_api(request) else request.encoding
    if charset and codecs.lookup(charset).name not in ("utf-8", "ascii", "iso8859-1"):
        return Malformed("bad_encoding", _("The body is not UTF-8."))
    # PostgreSQL cannot so much as look for a text that holds a NUL.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return Malformed("bad_text", _("Text may not contain NUL or broken characters."))
    return None


def _foreign_host(request: HttpRequest) -> ClubError | None:
    """A trial answers only to this machine's own names, which defeats DNS rebinding."""
    if settings.ALLOWED_HOSTS != ["*"]:
        return None
    host, _port = split_domain_port(request.get_host())
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        if host not in ("localhost", socket.gethostname().lower()) and not host.endswith(".local"):
            return Malformed("bad_host", _("To serve the club under this name, set GINCLUB_URL."))
    return None


class ExplainRefusals(MiddlewareMixin):
    """Turns a view's no into an answer that its caller can use."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if is_outage(exception):
            return explain(request, database_trouble(exception))
        return explain(request, exception) if isinstance(exception, ClubError) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if leads_to_sign_in(response):
            return turn_back(request, to_sign_in=True) or response
        return response
