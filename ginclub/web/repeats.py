"""A form that has done its work, and is sent again, gets the first answer and does nothing more.

An answer says that work was done by a redirect, or by 201. No other is kept, so no download is.

No form needs a field for this. Django masks the CSRF token afresh for each page that it draws, so
equal bodies are one drawing of one form. A script's form takes part only if it is marked
`data-once`, which numbers its sendings in a header: a move or a setting is safe twice by itself.
"""

import base64
import json
import time
from contextlib import suppress
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import RequestDataTooBig
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from ginclub.db.trouble import is_outage
from ginclub.errors import Conflict, database_trouble
from ginclub.web.error_pages import explain, is_api
from ginclub.web.middleware import View
from ginclub.web.pages import is_htmx
from ginclub.web.signed_out import leads_to_sign_in

REMEMBERED = 600
LONGEST_WORK = 60  # after which the first is taken to have died with its server
LONGEST_WAIT = 10
WORKING = "working"


def answer_once(get_response: View) -> View:
    """Stands outside the session and CSRF middleware, to see the cookies that they set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (form := _identity(request)):
            return get_response(request)
        key = "answer:" + salted_hmac("answer's key", form, algorithm="sha256").hexdigest()
        with translation.override(translation.get_language_from_request(request)):
            try:
                first = _claim_or_wait(key)
            except Error as error:
                if not is_outage(error):
                    raise
                return explain(request, database_trouble(error))
            if first == WORKING:
                message = _("The club has this form, and is still working on it.")
                return explain(request, Conflict("still_working", message))
        cookies = dict(request.COOKIES)
        if first:
            return _restored(cookies, _cipher(form).decrypt(first)) or get_response(request)
        response = get_response(request)
        with suppress(Error):  # it is done, and the player must know
            if response.status_code in (201, 302, 303) and not leads_to_sign_in(response):
                cache.set(key, _cipher(form).encrypt(_stored(cookies, response)), REMEMBERED)
            else:
                cache.delete(key)
        return response

    return middleware


def _identity(request: HttpRequest) -> bytes | None:
    sending = request.headers.get("X-Sending", "")
    if request.method != "POST" or is_api(request) or (is_htmx(request) and not sending):
        return None
    with suppress(RequestDataTooBig):
        if settings.CSRF_COOKIE_NAME in request.COOKIES and b"csrfmiddlewaretoken" in request.body:
            boundary = (request.content_params or {}).get("boundary", "")  # new at each sending
            head = f"{request.get_full_path()} {sending} "
            return head.encode() + request.body.replace(boundary.encode(), b"")
    return None


def _claim_or_wait(key: str) -> Any:
    """None if this request is the first, and must now be answered."""
    give_up = time.monotonic() + LONGEST_WAIT
    while cache.has_key(key) or not cache.add(key, WORKING, LONGEST_WORK):  # a read never queues
        first = cache.get(key)  # None too if the database takes no writes: the view says why
        if first != WORKING or time.monotonic() > give_up:
            return first
        time.sleep(0.05)
    return None


def _cipher(form: bytes) -> Fernet:
    """An answer may hold a sign-in cookie or a token, so only the form itself opens it."""
    secret = salted_hmac("answer's cipher", form, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(secret))


def _browser(cookies: dict[str, str]) -> list[str]:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return [cookies.get(name, "") for name in names]


def _stored(cookies: dict[str, str], response: HttpResponse) -> bytes:
    # Signing in or out changes the cookies, and the first answer may or may not have arrived.
    after = cookies | {name: cookie.value for name, cookie in response.cookies.items()}
    answer = {
        "browsers": [_browser(cookies), _browser(after)],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "body": response.text,
    }
    return json.dumps(answer).encode()


def _restored(cookies: dict[str, str], stored: bytes) -> HttpResponse | None:
    first = json.loads(stored)
    if _browser(cookies) not in first["browsers"]:
        return None
    response = HttpResponse(first["body"], status=first["status"], headers=first["headers"])
    for cookie in first["cookies"]:
        response.cookies.load(cookie)
    return response
