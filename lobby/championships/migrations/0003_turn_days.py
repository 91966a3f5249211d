from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("championships", "0002_tell_matches_their_date"),
    ]

    operations = [
        migrations.AddField(
            model_name="championship",
            name="turn_days",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
