from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0004_lobby_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="turn_days",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
