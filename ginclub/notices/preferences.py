"""What a player wants to hear of, how and when."""

from collections.abc import Collection, Mapping
from datetime import time
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework import serializers

from ginclub.accounts.models import Player
from ginclub.api.parsing import Choice
from ginclub.errors import Malformed
from ginclub.notices import outbox
from ginclub.notices.channels.mail import addresses
from ginclub.notices.models import OPTIONAL_KINDS, Channel, NoticeKind, Preferences, StoppedAddress


def _channels() -> serializers.ListField:
    return serializers.ListField(child=Choice(Channel.values), max_length=2)


def _time_of_day() -> serializers.RegexField:
    return serializers.RegexField(r"^([01][0-9]|2[0-3]):[0-5][0-9]$", help_text="Such as 22:30")


class QuietHoursSerializer(serializers.Serializer):
    start = _time_of_day()
    end = _time_of_day()


class PreferencesSerializer(serializers.Serializer):
    """Each kind of notice lists the channels that carry it. Times are in the player's zone."""

    turn = _channels()
    reminder = _channels()
    invitation = _channels()
    result = _channels()
    kudos = _channels()
    championship = _channels()
    announcement = _channels()
    moderation = _channels()
    digest_hour = serializers.IntegerField(
        min_value=0, max_value=23, allow_null=True, help_text="One turn mail a day, at this hour"
    )
    quiet_hours = QuietHoursSerializer(allow_null=True)
    mail_trouble = serializers.ChoiceField(
        [addresses.UNCONFIRMED, *StoppedAddress.Cause.values],
        allow_null=True,
        read_only=True,
        help_text="Why no notice is mailed at present",
    )


def write_preferences(player: Player) -> dict[str, Any]:
    preferences = Preferences.objects.filter(player=player).first() or Preferences()
    quiet_hours = None
    if player.quiet_from is not None and player.quiet_until is not None:
        quiet_hours = {"start": f"{player.quiet_from:%H:%M}", "end": f"{player.quiet_until:%H:%M}"}
    return {
        **{
            kind.value: [channel for channel in Channel.values if preferences.wants(kind, channel)]
            for kind in OPTIONAL_KINDS
        },
        "digest_hour": preferences.digest_hour,
        "quiet_hours": quiet_hours,
        "mail_trouble": addresses.trouble_of(player),
    }


@transaction.atomic
def change_preferences(*, player: Player, changes: Mapping[str, Any]) -> None:
    """`changes` has the shape of `write_preferences`. What it leaves out stays as it is."""
    preferences = _locked(player)
    chosen = {kind.value: changes[kind] for kind in OPTIONAL_KINDS if kind in changes}
    preferences.no_mail = _switched_off(preferences.no_mail, chosen, Channel.MAIL)
    preferences.no_push = _switched_off(preferences.no_push, chosen, Channel.PUSH)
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
def unsubscribe(*, player: Player, kinds: Collection[NoticeKind]) -> None:
    preferences = _locked(player)
    preferences.no_mail = sorted({*preferences.no_mail, *kinds})
    preferences.save()


def _locked(player: Player) -> Preferences:
    return Preferences.objects.select_for_update().get_or_create(player=player)[0]


def _switched_off(before: list[str], chosen: Mapping[str, list[str]], channel: str) -> list[str]:
    now_off = {kind for kind, channels in chosen.items() if channel not in channels}
    return sorted(now_off.union(kind for kind in before if kind not in chosen))
