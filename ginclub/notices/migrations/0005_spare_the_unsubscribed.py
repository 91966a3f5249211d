from typing import Any

from django.db import migrations

EARLIER_KINDS = {"turn", "reminder", "invitation", "result", "kudos", "moderation"}  # those of 0.1.0


def spare_the_unsubscribed(apps: Any, schema_editor: Any) -> None:
    """Whoever had stopped all notices on a channel, or the club's news, gets no letter there."""
    rows = apps.get_model("notices", "Preferences").objects.using(schema_editor.connection.alias)
    for row in rows.all():
        for kinds in row.switched_off.values():
            if "announcement" in kinds or EARLIER_KINDS.issubset(kinds):
                kinds.append("letter")
                row.save(update_fields=["switched_off"])


class Migration(migrations.Migration):
    dependencies = [("notices", "0004_digest_and_refusals")]

    operations = [migrations.RunPython(spare_the_unsubscribed, migrations.RunPython.noop)]
