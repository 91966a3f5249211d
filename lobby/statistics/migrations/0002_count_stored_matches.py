from django.db import migrations

from lobby.statistics.totals import count_again


class Migration(migrations.Migration):
    dependencies = [("statistics", "0001_initial"), ("games", "0004_scheme_clocks_and_seal")]

    operations = [
        migrations.RunPython(lambda apps, editor: count_again(apps), migrations.RunPython.noop)
    ]
