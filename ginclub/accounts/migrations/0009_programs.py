from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_face"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_program",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="program_since",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
    ]
