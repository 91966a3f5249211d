from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_index_endings")]

    operations = [migrations.AddField("match", "counts_until", models.DateTimeField(null=True))]
