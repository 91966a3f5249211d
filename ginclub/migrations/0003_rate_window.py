from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ginclub", "0002_servers")]

    operations = [migrations.RenameModel("Tally", "RateWindow")]
