"""Puts allauth's rate limits into words."""

from allauth.account import app_settings
from allauth.core.internal.ratelimit import parse_rates
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from ginclub.errors import TooFast
from ginclub.web.error_pages import explain

WINDOW = 600
# allauth does not say which limit a request has met, but each page has only one that answers 429.
_ACTIONS = {
    "account_signup": "signup",
    "account_login": "login",
    "account_reset_password": "reset_password",
    "account_reset_password_from_key": "reset_password_from_key",
    "account_change_password": "change_password",
    "account_set_password": "change_password",
    "account_email": "manage_email",
}


def name_the_limit(action: str) -> str:
    limits = [
        (_("%d from one network") if rate.per == "ip" else _("%d for one account")) % rate.amount
        for rate in parse_rates(app_settings.RATE_LIMITS.get(action))
    ]
    message = _("Too many attempts. The limit for ten minutes is %s. Please wait a little.")
    return message % ", ".join(limits)


def too_fast(request: HttpRequest) -> HttpResponse:
    assert request.resolver_match
    action = _ACTIONS[request.resolver_match.view_name]
    return explain(request, TooFast(name_the_limit(action), wait=WINDOW))
