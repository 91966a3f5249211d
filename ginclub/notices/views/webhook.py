"""Where the mail provider reports bounces and spam complaints."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from ginclub.errors import Malformed, NotFound
from ginclub.state.config import config
from ginclub.web.handling import runs_long

# Without one of these, Anymail only warns and believes anybody.
_SIGNING_KEYS = {
    "mailersend": "MAILERSEND_SIGNING_SECRET",
    "mailgun": "MAILGUN_WEBHOOK_SIGNING_KEY",
    "mailtrap": "MAILTRAP_TRACKING_SECRET",
    "mandrill": "MANDRILL_WEBHOOK_KEY",
    "postal": "POSTAL_WEBHOOK_KEY",
    "resend": "RESEND_SIGNING_SECRET",
    "unisender_go": "UNISENDER_GO_API_KEY",
}


def is_guarded(provider: str) -> bool:
    return any(map(settings.ANYMAIL.get, ("WEBHOOK_SECRET", _SIGNING_KEYS.get(provider, ""))))


@runs_long  # a batch of events may be large
@csrf_exempt
def tracking(request: HttpRequest, provider: str) -> HttpResponseBase:
    """Anymail's own view at its usual address, for the provider in use and no other."""
    if provider != config.GINCLUB_MAIL_PROVIDER or not is_guarded(provider):
        raise NotFound
    try:
        view = resolve(f"/{provider}/tracking/", "anymail.urls").func
    except Resolver404:
        raise NotFound from None
    try:
        response: HttpResponseBase = view(request)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # Anymail takes the shape of an event on trust, and a 500 would have it sent again.
        raise Malformed("malformed", _("The club could not read this event.")) from None
    return response
