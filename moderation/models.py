"""None of these is in Django's admin, where an admin would find a complaint about themselves."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.models import Match
from ginclub import ids
from ginclub.accounts.models import Player
from lobby.championships.models import Championship

APPEAL_WINDOW = timedelta(days=14)
LONGEST = 1000  # of any text here: a complaint, a note, an appeal, a reason or an answer


class Offence(models.TextChoices):
    RUDENESS = "rudeness", pgettext_lazy("reason", "Rudeness")
    MOCKERY = "mockery", pgettext_lazy("reason", "Mockery")
    STALLING = "stalling", pgettext_lazy("reason", "Stalling")
    SPAM = "spam", pgettext_lazy("reason", "Spam or pestering")
    OTHER = "other", pgettext_lazy("reason", "Something else")


class ComplaintQuerySet(models.QuerySet["Complaint"]):
    def open(self) -> "ComplaintQuerySet":
        return self.filter(status=Complaint.Status.OPEN)

    def filed_by(self, player: Player, *, since: datetime | None = None) -> "ComplaintQuerySet":
        own = self.filter(reporter=player).defer("evidence")
        return own.filter(filed_at__gte=since) if since else own

    def concerning(self, player: Player) -> "ComplaintQuerySet":
        return self.filter(models.Q(reporter=player) | models.Q(accused=player))

    def visible_to(self, judge: Player) -> "ComplaintQuerySet":
        """Every row, count and alert of the desk comes through here, so a party gets none."""
        return self.exclude(reporter=judge).exclude(accused=judge)


class Complaint(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("complaint", "Open")
        UPHELD = "upheld", pgettext_lazy("complaint", "Upheld")
        DISMISSED = "dismissed", pgettext_lazy("complaint", "Dismissed")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    accused = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=8, choices=Offence)
    text = models.TextField(blank=True)
    evidence = models.JSONField(null=True)  # null with no match, or once `retention` erases it
    invitations = models.JSONField(null=True)  # with no match: the accused's, counted at filing
    filed_at = models.DateTimeField()
    due_at = models.DateTimeField()
    next_alert_at = models.DateTimeField(null=True, db_index=True)

    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN, db_index=True)
    answer = models.TextField(blank=True)
    decided_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True, db_index=True)
    kudos_revoked = models.BooleanField(default=False)  # until an appeal is granted
    kudos_had_points = models.BooleanField(default=False)

    objects = ComplaintQuerySet.as_manager()

    class Meta:
        ordering = ["-filed_at", "pk"]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.id])

    @property
    def party_ids(self) -> list[int]:
        """Of those who are still in the club."""
        return [pk for pk in (self.reporter_id, self.accused_id) if pk]

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_overdue(self) -> bool:
        return self.is_open and self.due_at <= timezone.now()

    @property
    def cost_points(self) -> bool:
        """Whether both players have lost Authority by it."""
        return self.kudos_revoked and self.kudos_had_points

    def is_kudos_revoked_by_any(self) -> bool:
        """Several complaints may be upheld against the same words."""
        same_words = Complaint.objects.filter(match=self.match_id, accused=self.accused_id)
        return same_words.filter(kudos_revoked=True).exists()


class Note(models.Model):
    """What a reporter adds to an open complaint."""

    complaint = models.ForeignKey(Complaint, models.CASCADE, related_name="notes")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.complaint_id


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning", pgettext_lazy("sanction", "Warning")
        MUTE = "mute", pgettext_lazy("sanction", "Mute")
        SUSPEND = "suspend", pgettext_lazy("sanction", "Suspension")
        BAN = "ban", pgettext_lazy("sanction", "Ban")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    complaint = models.OneToOneField(Complaint, models.CASCADE, null=True, related_name="sanction")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind)
    category = models.CharField(max_length=8, choices=Offence)
    reason = models.TextField(blank=True)  # to the player, where there is no complaint
    imposed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    imposed_at = models.DateTimeField()
    until = models.DateTimeField(null=True)  # of a mute or a suspension
    lifted_at = models.DateTimeField(null=True)
    appeal_spent = models.BooleanField(default=False)  # from an account that the player deleted

    class Meta:
        ordering = ["-imposed_at", "pk"]

    def __str__(self) -> str:
        return self.id

    @property
    def in_force(self) -> bool:
        if self.lifted_at:
            return False
        return self.until > timezone.now() if self.until else self.kind == self.Kind.BAN

    @property
    def appeal_by(self) -> datetime:
        return self.imposed_at + APPEAL_WINDOW

    @property
    def was_appealed(self) -> bool:
        return self.appeal_spent or hasattr(self, "appeal")

    @property
    def may_appeal(self) -> bool:
        return not self.was_appealed and timezone.now() <= self.appeal_by

    @property
    def party_ids(self) -> list[int]:
        return self.complaint.party_ids if self.complaint else [self.player_id]

    @property
    def cost_points(self) -> bool:
        return bool(self.complaint and self.complaint.cost_points)


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("appeal", "Open")
        GRANTED = "granted", pgettext_lazy("appeal", "Granted")
        DENIED = "denied", pgettext_lazy("appeal", "Denied")

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    sanction = models.OneToOneField(Sanction, models.CASCADE, related_name="appeal")
    text = models.TextField()
    filed_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField()
    next_alert_at = models.DateTimeField(null=True, db_index=True)
    status = models.CharField(max_length=7, choices=Status, default=Status.OPEN, db_index=True)
    answer = models.TextField(blank=True)
    decided_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["filed_at", "pk"]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("appeal_case", args=[self.id])

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_overdue(self) -> bool:
        return self.is_open and self.due_at <= timezone.now()


class Leaver(models.Model):
    """An address of a sanctioned player, kept for when it comes back on another account."""

    address_hash = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # Whether it was confirmed before the sanction. Any other may be a stranger's.
    is_proven = models.BooleanField(default=True)
    kept_until = models.DateTimeField()
    sanctions = models.JSONField(default=list)
    blocked = models.JSONField(default=list)  # ids of players
    blocked_by = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.address_hash


class Act(models.Model):
    """One line of the moderators' log."""

    class Kind(models.TextChoices):
        UPHELD = "upheld", pgettext_lazy("log", "Complaint upheld")
        DISMISSED = "dismissed", pgettext_lazy("log", "Complaint dismissed")
        GRANTED = "granted", pgettext_lazy("log", "Appeal granted")
        DENIED = "denied", pgettext_lazy("log", "Appeal denied")
        APPOINTED = "appointed", pgettext_lazy("log", "Moderator appointed")
        RELIEVED = "relieved", pgettext_lazy("log", "Moderator removed")
        SANCTIONED = "sanctioned", pgettext_lazy("log", "Sanction from a profile")
        FIRST_ADMIN = "first_admin", pgettext_lazy("log", "First admin made")
        MEMBERS_ADDED = "members_added", pgettext_lazy("log", "Members added")
        MEMBER_REMOVED = "member_removed", pgettext_lazy("log", "Unused account removed")
        CHAMPIONSHIP_CHANGED = "championship_changed", pgettext_lazy("log", "Championship changed")
        MEMBER_RENAMED = "member_renamed", pgettext_lazy("log", "Member renamed")
        WELCOMES_SENT = "welcomes_sent", pgettext_lazy("log", "Welcomes sent")
        LIST_DOWNLOADED = "list_downloaded", pgettext_lazy("log", "List of members downloaded")
        LINK_MADE = "link_made", pgettext_lazy("log", "Sign-in link made")
        SLIP_MADE = "slip_made", pgettext_lazy("log", "Sign-in slip made")
        ADDRESS_OFFERED = "address_offered", pgettext_lazy("log", "New address put in")
        ANNOUNCED = "announced", pgettext_lazy("log", "Announcement made")
        UNPINNED = "unpinned", pgettext_lazy("log", "Announcement taken down")
        PAIRING_OFFERED = "pairing_offered", pgettext_lazy("log", "Pairing offered")
        SEATED = "seated", pgettext_lazy("log", "Seated with a partner")
        CHAMPIONSHIP_FOUNDED = "championship_founded", pgettext_lazy("log", "Championship founded")
        CHAMPIONSHIP_STARTED = "championship_started", pgettext_lazy("log", "Championship started")
        CHAMPIONSHIP_STOPPED = (
            "championship_stopped",
            pgettext_lazy("log", "Championship called off"),
        )

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=20)  # a Kind
    subject = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # These tell an act that never had one from an act whose player has left.
    has_actor = models.BooleanField(default=True)
    has_subject = models.BooleanField(default=True)
    count = models.PositiveIntegerField(null=True)  # of members, where the act is about many
    complaint = models.ForeignKey(Complaint, models.CASCADE, null=True, related_name="+")
    sanction = models.CharField(max_length=7, choices=Sanction.Kind, blank=True)
    championship = models.ForeignKey(Championship, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.kind

    @property
    def label(self) -> str:
        return str(self.Kind(self.kind).label)
