from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_paired_and_results")]

    operations = [migrations.AddField("seatnotes", "orders", models.JSONField(default=dict))]
