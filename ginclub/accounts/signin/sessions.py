"""A sign-in that is in use never ends. Django counts a session's year from when it was saved."""

from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.utils import timezone

_KEY = "renewed_on"


def mark_fresh(session: SessionBase) -> None:
    session[_KEY] = timezone.now().date().isoformat()


def renew(session: SessionBase) -> None:
    """Once a day. Django then sends the cookie again too."""
    if session.get(_KEY) != timezone.now().date().isoformat():
        mark_fresh(session)
        try:
            session.save()
        except UpdateError:  # the disk is full, say, and Django would refuse the page
            session.modified = False
