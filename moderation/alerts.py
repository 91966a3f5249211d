"""Keeping the time to answer: alerts at filing, at half the limit, and when it is overdue."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.sweeps import Quarantine
from moderation.cases.judges import first_called, judges_between
from moderation.models import Appeal, Complaint, Sanction

BATCH = 100

quarantine = Quarantine("complaint")


def tell(
    players: Iterable[Player | None], writer: str, about: Complaint | Sanction | Appeal
) -> None:
    """Those who are still in the club. `notices` has the writers."""
    drafts = (
        outbox.Draft(
            player=player,
            kind=NoticeKind.MODERATION,
            writer=f"moderation.{writer}",
            facts={"id": about.pk},
            topic=f"moderation:{about.pk}",
        )
        for player in players
        if player
    )
    outbox.post(*drafts)


def alert_at_filing(complaint: Complaint) -> None:
    tell(first_called(judges_between(complaint.party_ids)), "filed", complaint)


def raise_due_alerts() -> None:
    due = Complaint.objects.filter(next_alert_at__lte=timezone.now()).defer("evidence")
    for complaint in due.exclude(pk__in=quarantine.ids()).order_by("next_alert_at")[:BATCH]:
        with quarantine.going_past(complaint.pk):
            _raise_next_alert(complaint)


@transaction.atomic
def _raise_next_alert(complaint: Complaint) -> None:
    """Moving the mark and posting are one transaction, and only one sweep can move it."""
    overdue = complaint.next_alert_at == complaint.due_at
    unchanged = Complaint.objects.filter(pk=complaint.pk, next_alert_at=complaint.next_alert_at)
    if not unchanged.update(next_alert_at=None if overdue else complaint.due_at):
        return
    judges = judges_between(complaint.party_ids)
    if overdue:
        tell(judges, "overdue", complaint)
        tell([complaint.reporter], "apology", complaint)
    else:
        tell(first_called(judges), "halfway", complaint)
