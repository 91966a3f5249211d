"""Deleting an account, and answering the requests that run into it."""

import time
from contextlib import suppress

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError, InterfaceError, OperationalError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.accounts.signals import player_leaving
from ginclub.errors import ClubError, Conflict
from ginclub.models import Key
from ginclub.web.error_pages import explain, is_api

ATTEMPTS = 5
_DEADLOCK = "40P01"
_LAST_LEFT = "last_left"
_LONGEST_REQUEST = 60
_EXPLAINED = (ClubError, Http404, OperationalError, InterfaceError)


def erase(**which: object) -> None:
    """Deletes the player whom this filter finds, if it still finds one."""
    for _attempt in range(ATTEMPTS):
        try:
            return _erase(which)
        except IntegrityError:
            continue  # somebody wrote a row for them meanwhile, which must go too
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", None) != _DEADLOCK:
                raise
    raise Conflict("busy", _("Your account is busy. Please try again."))


@transaction.atomic
def _erase(which: dict[str, object]) -> None:
    # Its lock lets players go one at a time: two partners would each wait for the other's row.
    Key.objects.update_or_create(name=_LAST_LEFT, defaults={"value": str(int(time.time()))})
    # A stronger lock would deadlock with a move that is posting this player a notice.
    if leaving := Player.objects.select_for_update(no_key=True).filter(**which).first():
        player_leaving.send(None, player=leaving)
        leaving.delete()


class MeetLeavers(MiddlewareMixin):
    """A row that a request has read may go with an account. At any other time that is a bug."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, _EXPLAINED) or not _someone_has_just_left():
            return None
        if request.user.pk and not Player.objects.filter(pk=request.user.pk).exists():
            return _signed_out(request)
        if isinstance(error, DatabaseError | ObjectDoesNotExist):
            message = _("A player has just left the club, so this did not go through. Try again.")
            return explain(request, Conflict("player_left", message))
        return None


def _someone_has_just_left() -> bool:
    with suppress(DatabaseError):  # the error that is being handled is the one to report
        last_left = Key.objects.filter(name=_LAST_LEFT).first()
        return last_left is not None and time.time() - int(last_left.value) <= _LONGEST_REQUEST
    return False


def _signed_out(request: HttpRequest) -> HttpResponse:
    if not is_api(request):
        return redirect_to_login("/")
    gone = ClubError("authentication_failed", _("This account has been deleted."))
    gone.status, gone.headers["WWW-Authenticate"] = 401, "Bearer"
    return explain(request, gone)
