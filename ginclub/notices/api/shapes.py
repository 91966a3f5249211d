from datetime import UTC
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from ginclub.api.parsing import Choice
from ginclub.notices.channels.mail import addresses
from ginclub.notices.models import OPTIONAL_KINDS, Preferences, StoppedAddress
from ginclub.notices.outbox import channel_names


class Channels(s.ListField):
    """Those that carry the kind of notice after which the field is named."""

    def __init__(self) -> None:
        super().__init__(child=Choice(channel_names()), max_length=len(channel_names()))

    def get_attribute(self, instance: Preferences) -> list[str]:
        return [name for name in channel_names() if instance.wants(str(self.field_name), name)]


def _time_of_day() -> s.RegexField:
    return s.RegexField(r"^([01][0-9]|2[0-3]):[0-5][0-9]$", help_text="Such as 22:30")


class QuietHoursSerializer(s.Serializer):
    start = _time_of_day()
    end = _time_of_day()


class PreferencesSerializer(s.Serializer):
    """Each kind of notice lists the channels that carry it. Times are in the player's zone."""

    digest_hour = s.IntegerField(
        min_value=0, max_value=23, allow_null=True, help_text="One turn mail a day, at this hour"
    )
    quiet_hours = QuietHoursSerializer(allow_null=True)
    mail_trouble = s.SerializerMethodField(help_text="Why no notice is mailed at present")

    def get_fields(self) -> dict[str, s.Field]:
        return {kind.value: Channels() for kind in OPTIONAL_KINDS} | super().get_fields()

    @extend_schema_field(
        s.ChoiceField([addresses.UNCONFIRMED, *StoppedAddress.Cause.values], allow_null=True)
    )
    def get_mail_trouble(self, preferences: Preferences) -> str | None:
        return addresses.trouble_of(preferences.player)

    def to_internal_value(self, data: Any) -> Any:
        """A kind that is null is a kind left out."""
        if isinstance(data, dict):
            data = {key: v for key, v in data.items() if v is not None or key not in OPTIONAL_KINDS}
        return super().to_internal_value(data)


class PreferenceChangesSerializer(PreferencesSerializer):
    def get_fields(self) -> dict[str, s.Field]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


class SubscriptionKeysSerializer(s.Serializer):
    p256dh = s.CharField(max_length=100)
    auth = s.CharField(max_length=30)


class SubscriptionSerializer(s.Serializer):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = s.CharField(max_length=2000)
    keys = SubscriptionKeysSerializer()
    renews = s.BooleanField(
        required=False,
        help_text="It replaces the one that this browser added. 404 if that was turned off",
    )


class DeviceSerializer(s.Serializer):
    """Without the endpoint and the keys, with which anyone could read or send its pushes."""

    id = s.CharField()
    name = s.CharField(source="label", allow_blank=True, help_text="Such as “Firefox, Android”")
    service = s.CharField(help_text="The host of its push service")
    added_at = s.DateTimeField(default_timezone=UTC)
    refused = s.BooleanField(help_text="Whether that service refused the club's last push")


class PushKeySerializer(s.Serializer):
    key = s.CharField(help_text="The `applicationServerKey`, in base64url")
