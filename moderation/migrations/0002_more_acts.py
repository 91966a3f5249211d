from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('moderation', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='act',
            name='count',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='act',
            name='has_actor',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='act',
            name='has_subject',
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name='act',
            name='kind',
            field=models.CharField(max_length=20),
        ),
    ]
