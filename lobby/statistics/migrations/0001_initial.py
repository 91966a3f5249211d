import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='HeadToHead',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('club_player', models.CharField(blank=True, choices=[('novice', 'Novice'), ('regular', 'Regular'), ('expert', 'Expert')], max_length=7)),
                ('played', models.PositiveIntegerField(default=0)),
                ('won', models.PositiveIntegerField(default=0)),
                ('opponent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('player'), models.F('opponent'), name='one_row_an_opponent'), models.UniqueConstraint(models.F('player'), models.F('club_player'), condition=models.Q(('opponent', None)), name='one_row_a_club_player')],
            },
        ),
        migrations.CreateModel(
            name='Scorecard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('hands', models.PositiveIntegerField(default=0)),
                ('hands_won', models.PositiveIntegerField(default=0)),
                ('points', models.PositiveBigIntegerField(default=0)),
                ('gins', models.PositiveIntegerField(default=0)),
                ('undercuts_made', models.PositiveIntegerField(default=0)),
                ('undercuts_suffered', models.PositiveIntegerField(default=0)),
                ('knocks', models.PositiveIntegerField(default=0)),
                ('knock_deadwood', models.PositiveBigIntegerField(default=0)),
                ('played', models.PositiveIntegerField(default=0)),
                ('won', models.PositiveIntegerField(default=0)),
                ('turns_made', models.PositiveBigIntegerField(default=0)),
                ('turns_missed', models.PositiveIntegerField(default=0)),
                ('player', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(django.db.models.functions.comparison.Coalesce('player', 0), name='one_club_scorecard')],
            },
        ),
    ]
