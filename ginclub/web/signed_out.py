"""A page whose session has ended goes to the sign-in page and back, and its words are kept."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme

from ginclub.errors import TooFast
from ginclub.state.locker import Locker
from ginclub.state.rate_limits import Rate
from ginclub.web.error_pages import STALE_TOKEN
from ginclub.web.middleware import View
from ginclub.web.pages import is_htmx

# The names of the fields that make a form worth keeping.
WORDS = ("text", "answer")
LINES = ("name", "opponent", "email")  # visitors' own forms have these too
LISTS = ("rows",)
COOKIE = "unsent"
KEPT_FOR = 3600
LONGEST = 50_000  # characters in the whole form
KEEPING = Rate("unsent", 60, 600, "")


def leads_to_sign_in(response: HttpResponse) -> bool:
    """Whether a view has turned a request away until its player signs in."""
    to = urlsplit(response.get("Location", ""))
    return to.query.startswith("next=") and to.path == resolve_url(settings.LOGIN_URL)


def return_after_sign_in(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if leads_to_sign_in(response):
            return _turn_back(request, response, through=_sign_in)
        if response.has_header(STALE_TOKEN):  # the player has signed in again in another tab
            return _turn_back(request, response, through=str)
        if request.method == "POST" and _kept(request).get("action") == request.path:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    return middleware


def _turn_back(
    request: HttpRequest, refusal: HttpResponse, *, through: Callable[[str], str]
) -> HttpResponse:
    if is_htmx(request):
        # The script would follow a redirect, and swap the sign-in page into the table.
        page = _own_page(request, "HX-Current-URL") or "/"
        return HttpResponse(status=401, headers={"HX-Redirect": through(page)})
    if request.method != "POST":
        return refusal
    # The form's own address may take only a POST, so the way back is to the page that it was on.
    page = _own_page(request, "Referer") or request.get_full_path()
    needs_sign_in = leads_to_sign_in(refusal) or request.user.is_authenticated
    key = _keep(request, page, WORDS + LISTS + (LINES if needs_sign_in else ()))
    response = refusal
    if key or ("Referer" in request.headers and refusal.status_code == 302):
        response = HttpResponseRedirect(through(page))
        response.cookies = refusal.cookies
    if key:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, key, KEPT_FOR, secure=secure, httponly=True, samesite="Lax")
    return response


def _sign_in(page: str) -> str:
    return f"{resolve_url(settings.LOGIN_URL)}?{urlencode({'next': page}, safe='/')}"


def _own_page(request: HttpRequest, header: str) -> str:
    url = request.headers.get(header, "")
    if not url_has_allowed_host_and_scheme(url, request.get_host()):
        return ""
    parts = urlsplit(url)
    return f"/{parts.path.lstrip('/')}?{parts.query}".removesuffix("?")


def _keep(request: HttpRequest, page: str, typed_in: tuple[str, ...]) -> str | None:
    """The key to this form, if it has words to lose."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "code") and "password" not in name
    ]
    has_words = any(name in typed_in and value.strip() for name, value in fields)
    if not has_words or sum(len(name + value) for name, value in fields) > LONGEST:
        return None
    with suppress(TooFast):
        KEEPING.spend(request.META.get("REMOTE_ADDR"))
        key, form = secrets.token_urlsafe(), {"action": request.path, "fields": fields}
        Locker(key).put(form | {"page": urlsplit(page).path}, seconds=KEPT_FOR)
        return key
    return None


def _kept(request: HttpRequest) -> dict[str, Any]:
    key = request.COOKIES.get(COOKIE)
    return (key and Locker(key).get()) or {}


def context(request: HttpRequest) -> dict[str, Any]:
    """The form that was turned away from this page, once its player is back."""
    if (
        COOKIE not in request.COOKIES
        or request.method != "GET"
        or not request.user.is_authenticated
    ):
        return {}
    form = _kept(request)
    is_back = form.get("page") == escape_uri_path(request.path)
    return {"unsent": form | {"words": WORDS, "lines": LINES}} if is_back else {}
