from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_programs"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="address_is_untried",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
