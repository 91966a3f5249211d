"""The moderators' log, which also holds what admins do."""

from datetime import datetime

from django.db.models import F
from django.utils import timezone

from ginclub.accounts.models import Player
from lobby.championships.models import Championship
from moderation.models import Act, Complaint


def record(
    kind: str,
    *,
    actor: Player | None,
    subject: Player | None = None,
    count: int | None = None,
    complaint: Complaint | None = None,
    sanction: str = "",
    championship: Championship | None = None,
    at: datetime | None = None,
) -> None:
    """Call it in the transaction of the act. A line holds no text, so it outlives those it names.

    `actor` is None for the operator, at a shell.
    """
    if at and Act.objects.filter(kind=kind, actor=actor, at=at).update(count=F("count") + count):
        return
    Act.objects.create(
        at=at or timezone.now(),
        kind=Act.Kind(kind),
        actor=actor,
        has_actor=actor is not None,
        subject=subject,
        has_subject=bool(subject or complaint),
        count=count,
        complaint=complaint,
        sanction=sanction,
        championship=championship,
    )
