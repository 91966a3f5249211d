from django.utils import timezone

from ginclub.state import presence
from ginclub.sweeps import sweep
from lobby.models import KEPT_AFTER_EXPIRY, Invitation, OrphanedInvitation, State


@sweep(every=10, queue="chores")
def expire_invitations() -> None:
    """Reads already count these as expired. Marking them makes it final, and tells open pages."""
    lapsed = Invitation.objects.lapsed()
    if lapsed.exists():  # an idle club takes no write lock
        lapsed.close(State.EXPIRED)
        presence.announce()


@sweep(every=3600, queue="chores")
def forget_invitations() -> None:
    unanswered = [State.DECLINED, State.WITHDRAWN, State.EXPIRED]
    long_ago = timezone.now() - KEPT_AFTER_EXPIRY
    Invitation.objects.filter(state__in=unanswered, expires_at__lt=long_ago).delete()
    OrphanedInvitation.objects.filter(since__lt=long_ago).delete()
