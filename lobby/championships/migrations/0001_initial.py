import django.db.models.deletion
import ginclub.ids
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
            name='Group',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('is_dealt', models.BooleanField(default=False)),
                ('version', models.PositiveIntegerField(default=0)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Participant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lot', models.PositiveSmallIntegerField()),
                ('withdrawn', models.BooleanField(default=False)),
                ('won_group', models.BooleanField(default=False)),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='championships.group')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Championship',
            fields=[
                ('pace', models.CharField(choices=[('daily', 'Daily'), ('live', 'Live')], default='daily', max_length=5, verbose_name='pace')),
                ('on_timeout', models.CharField(choices=[('pass', 'The turn is lost'), ('forfeit', 'The match is lost')], default='pass', max_length=7)),
                ('rules', models.JSONField(default=dict)),
                ('rated', models.BooleanField(default=False)),
                ('id', models.CharField(default=ginclub.ids.new_id, max_length=20, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=60)),
                ('edition', models.PositiveIntegerField(default=1)),
                ('repeat', models.BooleanField(default=False)),
                ('stage_length', models.DurationField()),
                ('group_size', models.PositiveSmallIntegerField()),
                ('founded_at', models.DateTimeField()),
                ('starts_at', models.DateTimeField(null=True)),
                ('status', models.CharField(choices=[('open', 'Entries are open'), ('running', 'Under way'), ('finished', 'Finished'), ('called_off', 'Called off')], db_index=True, default='open', max_length=10)),
                ('ended_at', models.DateTimeField(null=True)),
                ('champion', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='championships.participant')),
            ],
            options={
                'ordering': ['-founded_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Stage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('is_final', models.BooleanField()),
                ('started_at', models.DateTimeField()),
                ('ends_at', models.DateTimeField()),
                ('closed_at', models.DateTimeField(null=True)),
                ('championship', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='stages', to='championships.championship')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddField(
            model_name='group',
            name='stage',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='groups', to='championships.stage'),
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('championship', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='championships.championship')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('championship'), models.F('player'), name='entered_once')],
            },
        ),
        migrations.CreateModel(
            name='Pairing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('host_lot', models.PositiveSmallIntegerField()),
                ('guest_lot', models.PositiveSmallIntegerField()),
                ('score', models.JSONField()),
                ('ground', models.CharField(blank=True, max_length=11)),
                ('points', models.JSONField(null=True)),
                ('differences', models.JSONField(null=True)),
                ('group', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pairings', to='championships.group')),
                ('match', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='games.match')),
            ],
            options={
                'ordering': ['pk'],
                'constraints': [models.UniqueConstraint(models.F('group'), models.F('host_lot'), models.F('guest_lot'), name='meet_once')],
            },
        ),
        migrations.AddConstraint(
            model_name='participant',
            constraint=models.UniqueConstraint(models.F('group'), models.F('lot'), name='one_lot_each'),
        ),
        migrations.AddConstraint(
            model_name='stage',
            constraint=models.UniqueConstraint(models.F('championship'), models.F('number'), name='one_such_stage'),
        ),
        migrations.AddConstraint(
            model_name='group',
            constraint=models.UniqueConstraint(models.F('stage'), models.F('number'), name='one_such_group'),
        ),
    ]
