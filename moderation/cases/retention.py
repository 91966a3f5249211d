"""The words of a player who has left stay only while a case may still be decided or appealed."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from ginclub.accounts.models import Player
from moderation.models import APPEAL_WINDOW, Appeal, Complaint, Note, Sanction


def erase_closed(complaints: QuerySet[Complaint]) -> None:
    """The bare rows stay: the public figures and the other party's history count them."""
    appealable = Q(appeal=None, imposed_at__gte=timezone.now() - APPEAL_WINDOW)
    contested = Sanction.objects.filter(appealable | Q(appeal__status=Appeal.Status.OPEN))
    decided = complaints.exclude(decided_at=None)
    closed = decided.exclude(pk__in=contested.exclude(complaint=None).values("complaint"))
    Note.objects.filter(complaint__in=closed.filter(reporter=None)).delete()
    closed.filter(reporter=None).exclude(answer="").update(text="", answer="")
    closed.filter(Q(reporter=None) | Q(accused=None), evidence__isnull=False).update(evidence=None)


def forget_party(player: Player) -> None:
    theirs = list(Complaint.objects.concerning(player).values_list("pk", flat=True))
    Sanction.objects.filter(player=player).delete()
    Complaint.objects.filter(reporter=player).update(reporter=None)
    Complaint.objects.filter(accused=player).update(accused=None)
    erase_closed(Complaint.objects.filter(pk__in=theirs))
