from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def review_again(apps: Apps, schema_editor: object) -> None:
    """Earlier reviews marked plays that were sound, and have no plans.

    Their accuracy stands until the sweep has been through them, and so does what was put right.
    """
    Review = apps.get_model("coach", "Review")
    Review.objects.filter(due_at=None).update(due_at=F("played_at"), plays=[])


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_due_by_time")]

    operations = [migrations.RunPython(review_again, migrations.RunPython.noop)]
