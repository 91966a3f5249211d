from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import migrations, models


def put_turns_in_the_digest(apps: Any, schema_editor: Any) -> None:
    latest = models.F("meant_for") + timedelta(seconds=settings.GINCLUB_DAILY_SECONDS * 0.8)
    notices = apps.get_model("notices", "Notice").objects.using(schema_editor.connection.alias)
    notices.filter(kind="turn").update(in_digest=True, digest_by=latest)


class Migration(migrations.Migration):
    dependencies = [("notices", "0003_channels_by_name")]

    operations = [
        migrations.AddField("channelstate", "refusals", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("notice", "refusals", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("notice", "lone_refusals", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("notice", "in_digest", models.BooleanField(default=False)),
        migrations.AddField("notice", "digest_by", models.DateTimeField(null=True)),
        migrations.RunPython(put_turns_in_the_digest, migrations.RunPython.noop),
    ]
