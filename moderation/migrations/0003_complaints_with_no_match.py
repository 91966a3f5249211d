import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_index_endings'),
        ('moderation', '0002_more_acts'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Leaver',
            fields=[
                ('address_hash', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('kept_until', models.DateTimeField()),
                ('sanctions', models.JSONField()),
                ('blocked', models.JSONField()),
                ('blocked_by', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.RemoveConstraint(
            model_name='complaint',
            name='one_open_complaint',
        ),
        migrations.AddField(
            model_name='appeal',
            name='due_at',
            field=models.DateTimeField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name='appeal',
            name='next_alert_at',
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name='complaint',
            name='invitations',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='complaint',
            name='kudos_had_points',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='sanction',
            name='appeal_spent',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='sanction',
            name='imposed_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='sanction',
            name='reason',
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name='complaint',
            name='match',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='games.match'),
        ),
        migrations.AlterField(
            model_name='complaint',
            name='reason',
            field=models.CharField(choices=[('rudeness', 'Rudeness'), ('mockery', 'Mockery'), ('stalling', 'Stalling'), ('spam', 'Spam or pestering'), ('other', 'Something else')], max_length=8),
        ),
        migrations.AlterField(
            model_name='sanction',
            name='category',
            field=models.CharField(choices=[('rudeness', 'Rudeness'), ('mockery', 'Mockery'), ('stalling', 'Stalling'), ('spam', 'Spam or pestering'), ('other', 'Something else')], max_length=8),
        ),
        migrations.AlterField(
            model_name='sanction',
            name='complaint',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='sanction', to='moderation.complaint'),
        ),
        migrations.AddField(
            model_name='note',
            name='complaint',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='moderation.complaint'),
        ),
    ]
