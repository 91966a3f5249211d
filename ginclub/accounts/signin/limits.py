"""Puts allauth's rate limits into words."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from ginclub.errors import TooFast
from ginclub.web.error_pages import explain

WINDOW = 600
# allauth does not say which limit a request has met, but each page has only one that answers 429.
_ACTIONS = {
    "account_signup": "signup",
    "setup_claim": "signup",
    "account_login": "login",
    "account_reset_password": "reset_password",
    "account_reset_password_from_key": "reset_password_from_key",
    "account_change_password": "change_password",
    "account_set_password": "change_password",
    "account_email": "manage_email",
}


def name_the_limit(action: str) -> str:
    rates = re.findall(r"(\d+)/\w+/(\w+)", settings.ACCOUNT_RATE_LIMITS[action])  # type: ignore[index]
    most = {"network" if per == "ip" else "account": amount for amount, per in rates}
    if len(most) > 1:
        message = _(
            "Too many attempts. The limit for ten minutes is %(network)s from one network, "
            "%(account)s for one account. Please wait a little."
        )
    elif "network" in most:
        message = _(
            "Too many attempts. The limit for ten minutes is %(network)s from one network. "
            "Please wait a little."
        )
    else:
        message = _(
            "Too many attempts. The limit for ten minutes is %(account)s for one account. "
            "Please wait a little."
        )
    return message % most


def too_fast(request: HttpRequest) -> HttpResponse:
    assert request.resolver_match
    action = _ACTIONS[request.resolver_match.view_name]
    return explain(request, TooFast(name_the_limit(action), wait=WINDOW))
