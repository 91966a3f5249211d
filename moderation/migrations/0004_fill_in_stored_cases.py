from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery
from django.utils import timezone

TIME_TO_ANSWER = timedelta(days=3)


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    complaints, appeals = rows("moderation.Complaint"), rows("moderation.Appeal")
    decider = complaints.filter(pk=OuterRef("complaint")).values("decided_by")
    rows("moderation.Sanction").update(imposed_by=Subquery(decider))

    warnings = rows("moderation.Sanction").filter(kind="warning", lifted_at=None)
    latest = warnings.filter(player=OuterRef("pk")).order_by("-imposed_at").values("imposed_at")
    warned = rows("accounts.Player").filter(pk__in=warnings.values("player"))
    warned.update(warned_at=Subquery(latest[:1]))

    revoked = rows("afterword.Kudos").filter(match=OuterRef("match"), carries_points=True)
    revoked = revoked.filter(revoked=True, giver=OuterRef("accused"))
    complaints.filter(Exists(revoked), kudos_revoked=True).update(kudos_had_points=True)

    appeals.update(due_at=F("filed_at") + TIME_TO_ANSWER)
    waiting = appeals.filter(status="open")
    waiting.update(next_alert_at=F("filed_at") + TIME_TO_ANSWER / 2)
    waiting.filter(due_at__lte=timezone.now()).update(next_alert_at=F("due_at"))

    for complaint in complaints.filter(status="open", evidence__isnull=False):
        later = {"match": complaint.match_id, "at__gt": complaint.filed_at}
        for kind, model, by in (("talk", "talk.Remark", "speaker"), ("kudos", "afterword.Kudos", "giver")):
            said = rows(model).filter(**later).exclude(text="").order_by("pk")
            complaint.evidence["words"] += [
                {
                    "by": "reporter" if player == complaint.reporter_id else "accused",
                    "kind": kind,
                    "text": text,
                    "at": at.isoformat().replace("+00:00", "Z"),
                }
                for player, text, at in said.values_list(by, "text", "at")
            ]
        complaints.filter(pk=complaint.pk).update(evidence=complaint.evidence)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_warned_at"),
        ("afterword", "0001_initial"),
        ("moderation", "0003_complaints_with_no_match"),
        ("talk", "0001_initial"),
    ]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
