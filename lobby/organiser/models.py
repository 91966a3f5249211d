from django.db import models
from django.utils import timezone

from ginclub.accounts.models import Player


class Announcement(models.Model):
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    is_pinned = models.BooleanField(default=True)
    # Its waiting notices are dropped as they fall due, which takes no long transaction.
    is_withdrawn = models.BooleanField(default=False)
    # The id of the last member who has been posted its notice. Null once nobody is left.
    posted_up_to = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def topic(self) -> str:
        return f"announcement:{self.pk}"


class ListedName(models.Model):
    """The name that a member came in under, by which a later list still finds them."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    name = models.TextField()
    key = models.TextField(db_index=True)  # as `names.key_of` gives it

    def __str__(self) -> str:
        return str(self.pk)
