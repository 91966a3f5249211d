import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('championships', '0001_initial'),
        ('moderation', '0004_fill_in_stored_cases'),
    ]

    operations = [
        migrations.AddField(
            model_name='act',
            name='championship',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='championships.championship'),
        ),
    ]
