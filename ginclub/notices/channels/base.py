"""What a channel must do. Each is a folder beside this file, named in NOTICE_CHANNELS."""

from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from ginclub.notices.lease import Lease
from ginclub.notices.models import Notice, Preferences

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Channel(ABC):
    """Each gets its own rows in the outbox, its own sweep, and a column in the preferences."""

    label: ClassVar["StrPromise"]

    @abstractmethod
    def send(self, lease: Lease) -> None:
        """Call `lease.take` until it gives nothing, and tell the lease what became of each."""

    def holds_until(self, notice: Notice, preferences: Preferences) -> datetime | None:
        """A wait of this channel's own, beyond those that all share."""
        return None


def channel_named(name: str) -> Channel:
    channel: Channel = import_string(settings.NOTICE_CHANNELS[name])()
    return channel


def send_due(name: str) -> None:
    channel = channel_named(name)
    lease = Lease(name, channel.holds_until)
    with lease.renewed():
        channel.send(lease)
    lease.save()


def read_retry_after(header: str | None) -> timedelta | None:
    """It holds either seconds or a date."""
    with suppress(ValueError, TypeError, OverflowError):
        if header and header.isdecimal():
            return timedelta(seconds=int(header))
        return parsedate_to_datetime(header or "") - timezone.now()
    return None
