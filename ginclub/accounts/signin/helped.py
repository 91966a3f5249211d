"""Sign-ins that came by an admin's help. The admin may be the one who is signed in.

Every sign-in in the days after the help counts, since the admin could have set a password.
"""

from datetime import datetime, timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.request import Request

from ginclub.accounts.models import Player
from ginclub.errors import Forbidden
from ginclub.text.times import date_and_time

CAUTION = timedelta(days=14)
_KEY = "helped_at"


def mark_session(request: HttpRequest, player: Player) -> None:
    if player.helped_at and timezone.now() < player.helped_at + CAUTION:
        request.session[_KEY] = player.helped_at.isoformat()


def helped_since(request: HttpRequest | Request) -> datetime | None:
    """When the help was used, if this sign-in came by it and is still restricted."""
    if stored := request.session.get(_KEY):
        since = datetime.fromisoformat(stored)
        return since if timezone.now() < since + CAUTION else None
    return None


def shows_hidden(request: HttpRequest | Request) -> bool:
    """Hidden words tell of a complaint, which such a sign-in must not learn of."""
    return helped_since(request) is not None


def check_not_helped(request: HttpRequest | Request) -> None:
    if since := helped_since(request):
        message = _("An admin helped with this sign-in, so for your safety this waits until %s.")
        raise Forbidden("helped_in", message % date_and_time(since + CAUTION))
