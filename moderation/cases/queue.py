"""The desk's cases, which are complaints and appeals. A party to one finds no trace of it."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.errors import NotFound
from moderation.judges import check_judge, judges_of_appeal
from moderation.models import Act, Appeal, Complaint, ComplaintQuerySet, Sanction

MOST_EARLIER = 20  # complaints or sanctions of one player


def complaints_for(judge: Player) -> ComplaintQuerySet:
    check_judge(judge)
    related = ("reporter", "accused", "decided_by", "sanction__appeal__decided_by")
    return Complaint.objects.visible_to(judge).select_related(*related).prefetch_related("notes")


def open_complaints(judge: Player) -> ComplaintQuerySet:
    return complaints_for(judge).open().order_by("due_at", "pk")


def decided_complaints(judge: Player) -> ComplaintQuerySet:
    decided = complaints_for(judge).exclude(decided_at=None)
    return decided.defer("evidence").order_by("-decided_at", "pk")


def find_complaint(complaint_id: str, judge: Player) -> Complaint:
    complaint = complaints_for(judge).filter(pk=complaint_id).first()
    if complaint is None:
        raise NotFound
    return complaint


def other_complaints(complaint: Complaint, party: Player | None, judge: Player) -> list[Complaint]:
    """The latest that this party filed or was accused in."""
    if party is None:
        return []
    others = complaints_for(judge).concerning(party).exclude(pk=complaint.pk)
    return list(others.defer("evidence")[:MOST_EARLIER])


def _sanctions_seen_by(judge: Player) -> QuerySet[Sanction]:
    seen = Q(complaint=None) | Q(complaint__in=Complaint.objects.visible_to(judge))
    return Sanction.objects.filter(seen).exclude(player=judge)


def earlier_sanctions(player: Player | None, judge: Player) -> list[Sanction]:
    check_judge(judge)
    theirs = _sanctions_seen_by(judge).filter(player=player)
    return list(theirs.select_related("imposed_by")[:MOST_EARLIER]) if player else []


def _appeals_for(judge: Player) -> QuerySet[Appeal]:
    check_judge(judge)
    appeals = Appeal.objects.filter(sanction__in=_sanctions_seen_by(judge))
    return appeals.select_related("sanction__complaint", "sanction__player", "decided_by")


def may_hear(appeal: Appeal, judge: Player) -> bool:
    return appeal.sanction.imposed_by_id != judge.pk or judge in judges_of_appeal(appeal)


def open_appeals(judge: Player) -> QuerySet[Appeal]:
    appeals = _appeals_for(judge).filter(status=Appeal.Status.OPEN)
    own = appeals.filter(sanction__imposed_by=judge)
    return appeals.exclude(pk__in=[appeal.pk for appeal in own if not may_hear(appeal, judge)])


def find_appeal(appeal_id: str, judge: Player) -> Appeal:
    appeal = _appeals_for(judge).filter(pk=appeal_id).first()
    if appeal is None:
        raise NotFound
    return appeal


def waiting_count(judge: Player) -> int:
    # The lobby asks, and most often no appeal is open at all.
    has_appeals = Appeal.objects.filter(status=Appeal.Status.OPEN).exists()
    complaints = Complaint.objects.visible_to(judge).open().count()
    return complaints + (open_appeals(judge).count() if has_appeals else 0)


def acts_for(admin: Player) -> QuerySet[Act]:
    check_admin(admin)
    acts = Act.objects.exclude(complaint__reporter=admin).exclude(complaint__accused=admin)
    return acts.select_related("actor", "subject", "championship")


def overdue_complaints(viewer: Player | None = None) -> int:
    """With no viewer, those of the whole club."""
    complaints = Complaint.objects.visible_to(viewer) if viewer else Complaint.objects.all()
    return complaints.open().filter(due_at__lte=timezone.now()).count()


def overdue_appeals(viewer: Player | None = None) -> int:
    appeals = Appeal.objects.filter(status=Appeal.Status.OPEN, due_at__lte=timezone.now())
    return (appeals.filter(sanction__in=_sanctions_seen_by(viewer)) if viewer else appeals).count()
