from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import migrations, models


def move_preferences(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("notices", "Preferences").objects.using(schema_editor.connection.alias)
    for row in rows.exclude(no_mail=[], no_push=[]):
        rows.filter(pk=row.pk).update(switched_off={"mail": row.no_mail, "push": row.no_push})


def decode_stopped_addresses(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("notices", "StoppedAddress").objects.using(schema_editor.connection.alias)
    for row in rows.filter(address__contains="xn--"):
        mailbox, _, domain = row.address.rpartition("@")
        with suppress(UnicodeError):
            address = f"{mailbox}@{domain.encode('idna').decode('idna')}"
            if not rows.filter(address=address).exists():
                rows.filter(pk=row.pk).update(address=address)


class Migration(migrations.Migration):

    dependencies = [
        ('notices', '0002_more_kinds_and_channels'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ChannelState',
            fields=[
                ('channel', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('delivered_at', models.DateTimeField(null=True)),
                ('failed_at', models.DateTimeField(null=True)),
                ('answer', models.TextField(blank=True)),
                ('paused_until', models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name='device',
            name='gone',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='device',
            name='refused',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='notice',
            name='silences',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='preferences',
            name='switched_off',
            field=models.JSONField(default=dict),
        ),
        migrations.AddIndex(
            model_name='notice',
            index=models.Index(condition=models.Q(('kind', 'asked_for')), fields=['channel', 'due_at'], name='notice_urgent'),
        ),
        migrations.RunPython(move_preferences, migrations.RunPython.noop),
        migrations.RunPython(decode_stopped_addresses, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name='preferences',
            name='no_mail',
        ),
        migrations.RemoveField(
            model_name='preferences',
            name='no_push',
        ),
    ]
