from django.apps.registry import Apps
from django.db import migrations


def tell_matches(apps: Apps, schema_editor: object) -> None:
    matches = apps.get_model("games", "Match").objects
    pairings = apps.get_model("championships", "Pairing").objects
    for stage in apps.get_model("championships", "Stage").objects.filter(closed_at=None):
        its_own = pairings.filter(group__stage=stage).values("match")
        matches.filter(pk__in=its_own).update(counts_until=stage.ends_at)


class Migration(migrations.Migration):
    dependencies = [("championships", "0001_initial"), ("games", "0006_counts_until")]

    operations = [migrations.RunPython(tell_matches, migrations.RunPython.noop)]
