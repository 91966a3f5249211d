import hashlib
import secrets
from datetime import date, datetime, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ginclub.accounts import faces, names
from ginclub.state.config import config


def new_secret() -> str:
    return secrets.token_hex(32)


def _in_force(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class PlayerManager(BaseUserManager["Player"]):
    def members(self) -> models.QuerySet["Player"]:
        """Everyone but guests and leavers, who are seen by nobody and count in no figure."""
        return self.filter(is_guest=False, is_active=True)

    def named(self, name: str) -> "Player | None":
        return self.members().filter(name_key=names.key_of(name)).first()

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.members().get(name_key=names.key_of(username or ""))


class Player(AbstractBaseUser):
    name = models.CharField(
        _("name"), max_length=names.LONGEST, unique=True, validators=[names.validate_name]
    )
    name_key = models.CharField(max_length=4 * names.LONGEST, unique=True, editable=False)
    email = models.EmailField(_("mail address"), blank=True)
    # Only a list says that the address is theirs, or it has bounced since it last let them in.
    address_is_untried = models.BooleanField(default=False, editable=False)
    joined_at = models.DateTimeField(_("member since"), default=timezone.now)
    is_moderator = models.BooleanField(_("moderator"), default=False)
    is_admin = models.BooleanField(_("admin"), default=False)
    # An admin who may also change the server's settings, and so could read anyone's cards.
    is_owner = models.BooleanField(default=False, editable=False)
    # A visitor who plays a club player before signing up. See `ginclub.accounts.membership.guests`.
    is_guest = models.BooleanField(default=False, editable=False)
    # An account that a program plays for. See `ginclub.accounts.membership.programs`.
    is_program = models.BooleanField(default=False, editable=False)
    # Null if it was made as one.
    program_since = models.DateTimeField(null=True, blank=True, editable=False)
    # False from the first step of the account's deletion. Django signs no such user in.
    is_active = models.BooleanField(default=True, editable=False)

    # One of `ginclub.accounts.faces.FACES`, or blank until the player has chosen.
    face = models.CharField(max_length=20, blank=True, editable=False)

    goes_to_next_match = models.BooleanField(default=True)
    shows_presence = models.BooleanField(default=True)
    is_listed = models.BooleanField(default=True)
    sees_ratings = models.BooleanField(default=True)

    # A sign-in goes on for years, so `last_login` does not tell who has gone quiet.
    visited_on = models.DateField(null=True, blank=True, editable=False)
    # When an admin's help was last used to get into this account.
    helped_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Until when their lobby tells of help that was made or used, which spares others a query.
    help_shown_until = models.DateTimeField(null=True, blank=True, editable=False)
    # Renewed while an export runs, so that it lapses if the server dies.
    exporting_until = models.DateTimeField(null=True, blank=True, editable=False)

    # Blank until the player or their browser has said.
    language = models.CharField(max_length=16, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # Quiet hours, in that zone. They are here so that a move times its reminder with no query.
    quiet_from = models.TimeField(null=True, blank=True, editable=False)
    quiet_until = models.TimeField(null=True, blank=True, editable=False)

    # The secret of the next match that this player opens, committed to ahead of time.
    next_secret = models.CharField(max_length=64, default=new_secret, editable=False)
    # The end of the latest absence booked, which spares most moves a look at the absences.
    away_until = models.DateTimeField(null=True, blank=True, editable=False)

    # Sanctions are plain dates, so that the apps below moderation can enforce them.
    warned_at = models.DateTimeField(null=True, blank=True, editable=False)
    muted_until = models.DateTimeField(null=True, blank=True, editable=False)
    suspended_until = models.DateTimeField(null=True, blank=True, editable=False)
    banned_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Signed up with a sanctioned leaver's address, and starts no match until it is confirmed.
    must_confirm = models.BooleanField(default=False, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    SWITCHES = ("goes_to_next_match", "shows_presence", "is_listed", "sees_ratings")
    USERNAME_FIELD = "name"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        verbose_name = pgettext_lazy("to choose or change", "player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = names.key_of(self.name)
        super().save(*args, **kwargs)

    @property
    def spoken_language(self) -> str:
        """Their own, if they have one and the club still speaks it."""
        return self.language if self.language in dict(settings.LANGUAGES) else config.LANGUAGE_CODE

    @property
    def shown_face(self) -> str:
        return faces.face_of(self.name, self.face)

    @property
    def last_visit(self) -> date | None:
        days = (self.visited_on, self.last_login and self.last_login.date())
        return max(filter(None, days), default=None)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def next_commitment(self) -> str:
        return hashlib.sha256(self.next_secret.encode()).hexdigest()

    @property
    def is_muted(self) -> bool:
        return _in_force(self.muted_until)

    @property
    def is_suspended(self) -> bool:
        return _in_force(self.suspended_until)

    @property
    def is_banned(self) -> bool:
        return self.banned_at is not None

    # What Django's admin asks of a user. The club has no permissions finer than "admin".
    @property
    def is_staff(self) -> bool:
        return self.is_admin and not self.is_banned

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_staff


def new_ticket_secret() -> str:
    return secrets.token_urlsafe(16)


class Ticket(models.Model):
    """Signs a member in once, with no password."""

    LIFE = timedelta(days=14)
    OWN_LIFE = timedelta(minutes=10)

    class Form(models.TextChoices):
        MAIL = "mail"  # a link that goes to `address`, and so confirms it
        LINK = "link"  # a link that the admin passes on
        SLIP = "slip"  # a link and a short code, on paper
        OWN = "own"  # a link and a short code that the member makes, for another browser

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    made_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    form = models.CharField(max_length=4, choices=Form)
    # False for a newcomer, whose account has nothing in it that an admin should not see.
    is_help = models.BooleanField(default=False)
    address = models.EmailField(blank=True)
    secret = models.CharField(max_length=32, unique=True, default=new_ticket_secret)
    code = models.CharField(max_length=8, blank=True)
    guesses = models.PositiveSmallIntegerField(default=0)
    made_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.form} for {self.player_id}"

    def get_absolute_url(self) -> str:
        return reverse("ticket", args=[self.secret])

    @property
    def is_welcome_mail(self) -> bool:
        return self.form == self.Form.MAIL and not self.is_help

    @property
    def replaces_an_address(self) -> bool:
        return bool(self.address) and self.player.email not in ("", self.address)
