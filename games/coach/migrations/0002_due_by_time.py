from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coach", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="review", name="review_due"),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at", "id"],
                name="review_due",
            ),
        ),
    ]
