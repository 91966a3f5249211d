from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_card_orders"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="turn_days",
            field=models.PositiveSmallIntegerField(default=1),
        ),
    ]
