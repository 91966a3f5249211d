"""A form that is sent again is answered as it was the first time, and does nothing more.

No form needs a field for this. Django masks the CSRF token afresh for each page that it draws, so
equal bodies are one drawing of one form. A page that stays open numbers its sendings in a header.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _

from ginclub.errors import Conflict, database_trouble
from ginclub.state.locker import Locker
from ginclub.web.error_pages import explain, is_api
from ginclub.web.middleware import View
from ginclub.web.signed_out import leads_to_sign_in

V = TypeVar("V", bound=Callable[..., Any])

REMEMBERED = 600
LONGEST_WORK = 60  # after which the first is taken to have died with its server
LONGEST_WAIT = 10
WORKING = "working"


def repeatable(view: V) -> V:
    """For a view that is itself safe to send twice, such as a move or a setting."""
    view.repeatable = True  # type: ignore[attr-defined]
    return view


def answer_once(get_response: View) -> View:
    """Stands outside the session and CSRF middleware, to see the cookies that they set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        sent = _identity(request)
        if sent is None:
            return get_response(request)
        try:
            locker = Locker(sent)
            first = _first_answer(locker)
        except (OperationalError, InterfaceError) as error:
            with translation.override(translation.get_language_from_request(request)):
                return explain(request, database_trouble(error))
        if first == WORKING:
            with translation.override(translation.get_language_from_request(request)):
                message = _("The club has this form, and is still working on it.")
                return explain(request, Conflict("still_working", message))
        if first:
            is_theirs = _browser(request.COOKIES) in first["browsers"]
            return _restored(first) if is_theirs else get_response(request)
        response = get_response(request)
        with suppress(OperationalError, InterfaceError):  # it is done, and the player must know
            if _has_had_effect(response):
                locker.put(_stored(request, response), seconds=REMEMBERED)
            else:
                locker.empty()
        return response

    return middleware


def _identity(request: HttpRequest) -> bytes | None:
    if request.method != "POST" or is_api(request):
        return None
    with suppress(Resolver404, RequestDataTooBig):
        if getattr(resolve(request.path_info).func, "repeatable", False):
            return None
        if settings.CSRF_COOKIE_NAME in request.COOKIES and b"csrfmiddlewaretoken" in request.body:
            boundary = (request.content_params or {}).get("boundary", "")  # new at each sending
            head = f"{request.get_full_path()} {request.headers.get('X-Sending', '')} "
            return head.encode() + request.body.replace(boundary.encode(), b"")
    return None


def _first_answer(locker: Locker) -> Any:
    """None if this request is the first, and must now be answered."""
    give_up = time.monotonic() + LONGEST_WAIT
    while True:
        first = locker.get()
        if first is None:
            if locker.put_if_empty(WORKING, seconds=LONGEST_WORK):
                return None
            first = locker.get()  # still None if the database takes no writes: the view says why
        if first != WORKING or time.monotonic() > give_up:
            return first
        time.sleep(0.05)


def _has_had_effect(response: HttpResponse) -> bool:
    """A refusal is worth asking again. A receipt has no answer to repeat, nor has a download."""
    if response.streaming or response.status_code == 204 or response.status_code >= 400:
        return False
    return not leads_to_sign_in(response)


def _browser(cookies: dict[str, str]) -> list[str]:
    return [
        cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    ]


def _stored(request: HttpRequest, response: HttpResponse) -> dict[str, Any]:
    # Signing in or out changes the cookies, and the first answer may or may not have arrived.
    after = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    return {
        "browsers": [_browser(request.COOKIES), _browser(after)],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "body": response.content.decode("latin-1"),
    }


def _restored(first: dict[str, Any]) -> HttpResponse:
    body = first["body"].encode("latin-1")
    response = HttpResponse(body, status=first["status"], headers=first["headers"])
    for cookie in first["cookies"]:
        response.cookies.load(cookie)
    return response
