import hashlib
import secrets
from datetime import datetime
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ginclub.accounts import names


def new_secret() -> str:
    return secrets.token_hex(32)


def _in_force(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> "Player | None":
        return self.filter(name_key=names.key_of(name)).first()

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.key_of(username or ""))


class Player(AbstractBaseUser):
    name = models.CharField(
        _("name"), max_length=names.LONGEST, unique=True, validators=[names.validate_name]
    )
    name_key = models.CharField(max_length=4 * names.LONGEST, unique=True, editable=False)
    email = models.EmailField(_("mail address"))
    joined_at = models.DateTimeField(_("member since"), default=timezone.now)
    is_moderator = models.BooleanField(_("moderator"), default=False)
    is_admin = models.BooleanField(_("admin"), default=False)

    # Blank until the player or their browser has said.
    language = models.CharField(max_length=2, choices=settings.LANGUAGES, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # Quiet hours, in that zone. They are here so that a move times its reminder with no query.
    quiet_from = models.TimeField(null=True, blank=True, editable=False)
    quiet_until = models.TimeField(null=True, blank=True, editable=False)

    # The secret of the next match that this player opens, committed to ahead of time.
    next_secret = models.CharField(max_length=64, default=new_secret, editable=False)
    # The end of the latest absence booked, which spares most moves a look at the absences.
    away_until = models.DateTimeField(null=True, blank=True, editable=False)

    # Sanctions are plain dates, so that the apps below moderation can enforce them.
    muted_until = models.DateTimeField(null=True, blank=True, editable=False)
    suspended_until = models.DateTimeField(null=True, blank=True, editable=False)
    banned_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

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
