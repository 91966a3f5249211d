"""Keeping the time to answer a case: alerts at filing, halfway, and when it is overdue."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.sweeps import Quarantine
from moderation.judges import first_called, judges_between, judges_of_appeal
from moderation.models import Appeal, Complaint, Sanction

BATCH = 100

quarantine = Quarantine("case")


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


def raise_due_alerts() -> None:
    for cases in (Complaint.objects.defer("evidence"), Appeal.objects.all()):
        due = cases.filter(next_alert_at__lte=timezone.now()).exclude(pk__in=quarantine.ids())
        for case in due.order_by("next_alert_at")[:BATCH]:
            with quarantine.skip_on_error(case.pk):
                _raise_next_alert(case)


@transaction.atomic
def _raise_next_alert(case: Complaint | Appeal) -> None:
    """Moving the mark and posting are one transaction, and only one sweep can move it."""
    overdue = case.next_alert_at == case.due_at
    unchanged = type(case).objects.filter(pk=case.pk, next_alert_at=case.next_alert_at)
    if not unchanged.update(next_alert_at=None if overdue else case.due_at):
        return
    if isinstance(case, Appeal):
        prefix, judges, waiting = "appeal_", judges_of_appeal(case), [case.sanction.player]
    else:
        prefix, judges = "", judges_between(case.party_ids)
        waiting = [case.reporter] if case.reporter else []
    if overdue:
        tell(judges, f"{prefix}overdue", case)
        tell(waiting, f"{prefix}apology", case)
    else:
        tell(first_called(judges), f"{prefix}halfway", case)
