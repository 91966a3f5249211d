from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from ginclub.ids import LENGTH, new_id


class NoticeKind(models.TextChoices):
    TURN = "turn", pgettext_lazy("notices about", "Your turn")
    REMINDER = "reminder", pgettext_lazy("notices about", "Time running out")
    INVITATION = "invitation", pgettext_lazy("notices about", "Invitations")
    RESULT = "result", pgettext_lazy("notices about", "Results and missed turns")
    KUDOS = "kudos", pgettext_lazy("notices about", "Warm words")
    CHAMPIONSHIP = "championship", pgettext_lazy("notices about", "Championships")
    ANNOUNCEMENT = "announcement", pgettext_lazy("notices about", "The club’s announcements")
    LETTER = "letter", pgettext_lazy("notices about", "A weekly letter, when you have not come")
    MODERATION = "moderation", pgettext_lazy("notices about", "Moderation")
    ASKED_FOR = "asked_for", "Asked for"  # a sign-in code or a test push: nothing holds it back
    WELCOME = "welcome", "Welcome"  # nothing holds it back either, but it waits its turn


UNCONDITIONAL_KINDS = (NoticeKind.ASKED_FOR, NoticeKind.WELCOME)
OPTIONAL_KINDS = [kind for kind in NoticeKind if kind not in UNCONDITIONAL_KINDS]


class NoticeQuerySet(models.QuerySet["Notice"]):
    def due(self, channel: str) -> "NoticeQuerySet":
        return self.filter(channel=channel, due_at__lte=timezone.now())


class Notice(models.Model):
    """Something still to be told through one channel. It is put into words only when it is sent."""

    # Null for mail to an address that is nobody's here.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    channel = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)  # a NoticeKind
    writer = models.CharField(max_length=40)
    facts = models.JSONField(default=dict)
    topic = models.CharField(max_length=60, blank=True)
    place = models.CharField(max_length=60, blank=True)
    in_digest = models.BooleanField(default=False)  # it is mailed with its player's other such
    digest_by = models.DateTimeField(null=True)  # at the latest, if no reminder will be mailed
    meant_for = models.DateTimeField(default=timezone.now)
    # When a worker next looks at it; while one holds it, the end of the lease. Null for a turn
    # that has been mailed, and is kept so that the next turn mail lists it too.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    claim = models.CharField(max_length=LENGTH, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    silences = models.PositiveSmallIntegerField(default=0)  # tries that may have delivered it
    refusals = models.PositiveSmallIntegerField(default=0)
    lone_refusals = models.PositiveSmallIntegerField(default=0)  # just after other mail went

    objects = NoticeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["channel", "due_at"], name="notice_due"),
            models.Index(
                fields=["channel", "due_at"],
                condition=models.Q(kind="asked_for"),
                name="notice_urgent",
            ),
            models.Index(fields=["topic"], name="notice_topic"),
            models.Index(
                fields=["failures"], condition=models.Q(failures__gt=0), name="notice_failing"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.topic}"


class Preferences(models.Model):
    """A player with no row has the defaults. Quiet hours are on the player."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    switched_off = models.JSONField(default=dict)  # the kinds, by channel
    digest_hour = models.PositiveSmallIntegerField(null=True)
    next_turn_mail_at = models.DateTimeField(null=True)  # at the earliest

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"of player {self.pk}"

    def wants(self, kind: str, channel: str) -> bool:
        return kind not in self.switched_off.get(channel, ())

    def switch(self, kind: str, channel: str, *, on: bool) -> None:
        off = set(self.switched_off.get(channel, ()))
        self.switched_off[channel] = sorted(off - {kind} if on else off | {kind})

    @property
    def quiet_hours(self) -> dict[str, str] | None:
        start, end = self.player.quiet_from, self.player.quiet_until
        if start is None or end is None:
            return None
        return {"start": f"{start:%H:%M}", "end": f"{end:%H:%M}"}


class ChannelState(models.Model):
    """How a channel's server has lately behaved."""

    channel = models.CharField(primary_key=True, max_length=20)
    delivered_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    answer = models.TextField(blank=True)  # at that failure
    paused_until = models.DateTimeField(null=True)
    refusals = models.PositiveSmallIntegerField(default=0)  # since the last delivery

    def __str__(self) -> str:
        return self.channel


class DeviceQuerySet(models.QuerySet["Device"]):
    def subscribed(self) -> "DeviceQuerySet":
        return self.filter(gone=False)


class Device(models.Model):
    """One browser's push subscription."""

    id = models.CharField(primary_key=True, max_length=LENGTH, default=new_id)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    label = models.CharField(max_length=40, blank=True)
    added_at = models.DateTimeField(default=timezone.now)
    refused = models.BooleanField(default=False)  # the last push was, by its service
    # Its service no longer knows it. The row stays, so that its browser may renew it.
    gone = models.BooleanField(default=False)

    objects = DeviceQuerySet.as_manager()

    class Meta:
        ordering = ["added_at", "id"]

    def __str__(self) -> str:
        return self.label

    @property
    def service(self) -> str:
        return urlsplit(self.endpoint).hostname or ""


class StoppedAddress(models.Model):
    class Cause(models.TextChoices):
        BOUNCE = "bounce"
        SPAM = "spam"

    address = models.EmailField(primary_key=True)  # in its canonical form
    reason = models.CharField(max_length=6, choices=Cause)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "stopped addresses"

    def __str__(self) -> str:
        return self.reason
