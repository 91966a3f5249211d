import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('games', '0004_scheme_clocks_and_seal'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mean', models.FloatField(default=1500.0)),
                ('uncertainty', models.FloatField(default=140.0)),
                ('matches', models.PositiveIntegerField(default=0)),
                ('changed_at', models.DateTimeField(null=True)),
                ('player', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='RatingChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mean', models.FloatField(default=1500.0)),
                ('uncertainty', models.FloatField(default=140.0)),
                ('seat', models.PositiveSmallIntegerField()),
                ('gain', models.SmallIntegerField()),
                ('lost_on_time', models.BooleanField()),
                ('at', models.DateTimeField()),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='games.match')),
                ('rating', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='changes', to='ratings.rating')),
            ],
            options={
                'ordering': ['at', 'pk'],
                'indexes': [models.Index(fields=['rating', 'at'], name='rating_history')],
                'constraints': [models.UniqueConstraint(models.F('match'), models.F('seat'), name='a_match_is_rated_once')],
            },
        ),
    ]
