"""What a player wants to hear of, how and when."""

from collections.abc import Collection, Mapping
from datetime import time
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Malformed
from ginclub.notices import outbox
from ginclub.notices.models import OPTIONAL_KINDS, NoticeKind, Preferences


def preferences_of(player: Player) -> Preferences:
    preferences = Preferences.objects.filter(player=player).first() or Preferences()
    preferences.player = player
    return preferences


@transaction.atomic
def change_preferences(*, player: Player, changes: Mapping[str, Any]) -> None:
    """`changes` has the API's shape. What it leaves out stays as it is."""
    preferences = _locked(player)
    for kind in OPTIONAL_KINDS:
        for channel in outbox.channel_names() if kind in changes else ():
            preferences.switch(kind, channel, on=channel in changes[kind])
    preferences.digest_hour = changes.get("digest_hour", preferences.digest_hour)
    preferences.save()
    if "quiet_hours" in changes:
        player.quiet_from, player.quiet_until = read_quiet_hours(changes["quiet_hours"])
        player.save(update_fields=["quiet_from", "quiet_until"])
    outbox.look_again(player.pk)


def read_quiet_hours(hours: Mapping[str, str] | None) -> tuple[time | None, time | None]:
    if hours is None:
        return None, None
    if not (hours.get("start") and hours.get("end")) or hours["start"] == hours["end"]:
        raise Malformed("bad_quiet_hours", _("Quiet hours need a start, and a different end."))
    return time.fromisoformat(hours["start"]), time.fromisoformat(hours["end"])


@transaction.atomic
def unsubscribe(*, player: Player, channel: str, kinds: Collection[NoticeKind]) -> None:
    preferences = _locked(player)
    for kind in kinds:
        preferences.switch(kind, channel, on=False)
    preferences.save()


def _locked(player: Player) -> Preferences:
    return Preferences.objects.select_for_update().get_or_create(player=player)[0]
