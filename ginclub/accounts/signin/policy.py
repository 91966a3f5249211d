"""Who may sign up, and where a visitor may be sent afterwards."""

from functools import partial
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from ginclub.accounts.signals import signup_checked
from ginclub.state.config import config
from ginclub.web.signed_out import own_page


def is_local(url: str) -> bool:
    return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)


def next_page(request: HttpRequest) -> str:
    url = request.POST.get("next") or request.GET.get("next", "")
    return url if is_local(url) else ""


def on_the_way(path: str, *, to: str) -> str:
    return f"{path}?{urlencode({'next': to})}" if to not in ("", "/") else path


def page_to_reopen(request: HttpRequest) -> str:
    """A form's own address may take only a POST, so after one it is the page that held the form."""
    if request.method != "POST":
        return request.get_full_path()
    return own_page(request, "Referer") or "/"


def sign_in_link(request: HttpRequest) -> str:
    """Leads back to this page or, from a sign-in page, on to where the visitor was going."""
    to = request.path if request.method == "GET" else ""
    if request.path.startswith("/accounts/"):
        to = request.GET.get("next", "")
    return on_the_way(reverse("account_login"), to=to)


def may_sign_up(path: str = "") -> bool:
    """The club's policy, for a visitor on their way to `path`."""
    if config.GINCLUB_SIGNUP != "invitation":
        return config.GINCLUB_SIGNUP == "open"
    answers = signup_checked.send(None, path=urlsplit(path).path)
    return any(answer for _receiver, answer in answers)


def signup_url(path: str = "") -> str | None:
    """Where a visitor signs up on the way to `path`, if they may."""
    return on_the_way(reverse("account_signup"), to=path) if may_sign_up(path) else None


def signup_is_open(request: HttpRequest) -> bool:
    """For a visitor on their way to `next` or, without one, for a visitor to this very page."""
    return may_sign_up(next_page(request) or request.path)


def club_sends_mail() -> bool:
    """A trial's mail counts, since whoever tries the club can read it."""
    return not (config.GINCLUB_LOCAL_MAIL and settings.GINCLUB_URL)


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "club_sends_mail": club_sends_mail,
        "page_to_reopen": partial(page_to_reopen, request),
        "sign_in_link": partial(sign_in_link, request),
        "signup_is_open": partial(signup_is_open, request),
        "signup_by_invitation": config.GINCLUB_SIGNUP == "invitation",
    }
