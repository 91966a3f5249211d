from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Change(models.Model):
    """A line of the log of what owners have done. It holds no secret."""

    class Kind(models.TextChoices):
        OWNER = "owner", _("Became the owner")
        CLUB = "club", _("Changed the club’s settings")
        MAIL = "mail", _("Changed the mail’s settings")
        NO_MAIL = "no_mail", _("Turned mail off")
        KEY = "key", _("Made a key for backups")
        BUCKET = "bucket", _("Changed the bucket’s settings")
        NO_BUCKET = "no_bucket", _("Stopped using the bucket")
        DOWNLOAD = "download", _("Downloaded a backup")

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10)  # a Kind
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.Kind(self.kind).label)
