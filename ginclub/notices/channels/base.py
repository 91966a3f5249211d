"""What a channel must do. A new one is a folder beside this file, and a line in NOTICE_CHANNELS."""

from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from ginclub.notices.models import Notice, Preferences

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

    from ginclub.notices.lease import Lease


class Channel(ABC):
    """Each gets its own rows in the outbox, its own sweep, and a column in the preferences."""

    label: ClassVar["StrPromise"]

    def __init__(self, name: str) -> None:
        self.name = name

    @abstractmethod
    def send(self, lease: "Lease") -> None:
        """Call `lease.take` until it gives nothing, and tell the lease what became of each."""

    def holds_until(self, notice: Notice, preferences: Preferences) -> datetime | None:
        """A wait of this channel's own, beyond those that all share."""
        return None


def channel_names() -> list[str]:
    return list(settings.NOTICE_CHANNELS)


def channel_named(name: str) -> Channel:
    channel: Channel = import_string(settings.NOTICE_CHANNELS[name])(name)
    return channel


def read_retry_after(header: str | None) -> timedelta | None:
    """It holds either seconds or a date."""
    with suppress(ValueError, TypeError, OverflowError):
        if header and header.isdecimal():
            return timedelta(seconds=int(header))
        return parsedate_to_datetime(header or "") - timezone.now()
    return None
