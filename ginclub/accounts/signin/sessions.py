"""How long a sign-in lasts: for as long as it is in use, or until another takes its place."""

from django.contrib.auth import logout
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.http import HttpRequest
from django.utils import timezone

from ginclub.accounts.models import Player

_KEY = "renewed_on"


def mark_fresh(session: SessionBase) -> None:
    session[_KEY] = timezone.now().date().isoformat()


def renew(session: SessionBase) -> None:
    """Once a day. Django counts the year from the last saving, and then sends the cookie again."""
    if session.get(_KEY) != timezone.now().date().isoformat():
        mark_fresh(session)
        try:
            session.save()
        except UpdateError:  # the disk is full, say, and Django would refuse the page
            session.modified = False


def make_room_for(request: HttpRequest, player: Player) -> None:
    """Django's `login` would not tell anyone, and the other's pushes would go on coming here."""
    if request.user.is_authenticated and request.user != player:
        logout(request)
