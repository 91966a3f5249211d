"""What the desk shows. A judge who is a party to a case finds no trace of it here."""

from django.db.models import QuerySet
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.errors import NotFound
from moderation.cases.judges import check_admin, check_judge, judges_of_appeal
from moderation.models import Act, Appeal, Complaint, ComplaintQuerySet

EARLIER_CASES = 20  # of each player


def cases_for(judge: Player) -> ComplaintQuerySet:
    check_judge(judge)
    related = ("reporter", "accused", "decided_by", "sanction__appeal__decided_by")
    return Complaint.objects.visible_to(judge).select_related(*related)


def open_cases(judge: Player) -> ComplaintQuerySet:
    return cases_for(judge).open().order_by("due_at", "pk")


def decided_cases(judge: Player) -> ComplaintQuerySet:
    return cases_for(judge).exclude(decided_at=None).defer("evidence").order_by("-decided_at", "pk")


def find_case(complaint_id: str, judge: Player) -> Complaint:
    complaint = cases_for(judge).filter(pk=complaint_id).first()
    if complaint is None:
        raise NotFound
    return complaint


def other_cases(complaint: Complaint, party: Player | None, judge: Player) -> list[Complaint]:
    """The latest that this party filed or was accused in."""
    if party is None:
        return []
    others = cases_for(judge).concerning(party).exclude(pk=complaint.pk)
    return list(others.defer("evidence")[:EARLIER_CASES])


def _appeals_for(judge: Player) -> QuerySet[Appeal]:
    appeals = Appeal.objects.filter(sanction__complaint__in=cases_for(judge))
    return appeals.select_related("sanction__complaint", "sanction__player", "decided_by")


def may_hear(appeal: Appeal, judge: Player) -> bool:
    return appeal.sanction.complaint.decided_by_id != judge.pk or judge in judges_of_appeal(appeal)


def open_appeals(judge: Player) -> list[Appeal]:
    appeals = _appeals_for(judge).filter(status=Appeal.Status.OPEN)
    return [appeal for appeal in appeals if may_hear(appeal, judge)]


def find_appeal(appeal_id: str, judge: Player) -> Appeal:
    appeal = _appeals_for(judge).filter(pk=appeal_id).first()
    if appeal is None:
        raise NotFound
    return appeal


def waiting_count(judge: Player) -> int:
    return open_cases(judge).count() + len(open_appeals(judge))


def acts_for(admin: Player) -> QuerySet[Act]:
    check_admin(admin)
    acts = Act.objects.exclude(complaint__reporter=admin).exclude(complaint__accused=admin)
    return acts.select_related("actor", "subject")


def overdue_count(viewer: Player | None = None) -> int:
    """With no viewer, that of the whole club."""
    cases = Complaint.objects.visible_to(viewer) if viewer else Complaint.objects.all()
    return cases.open().filter(due_at__lte=timezone.now()).count()
