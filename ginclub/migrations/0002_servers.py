from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('ginclub', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Server',
            fields=[
                ('name', models.CharField(max_length=300, primary_key=True, serialize=False)),
                ('seen_at', models.DateTimeField()),
                ('answered_until', models.DateTimeField()),
            ],
        ),
    ]
