from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from anymail.signals import AnymailTrackingEvent, tracking
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from ginclub.accounts.models import Player
from ginclub.accounts.signals import (
    account_reclaimed,
    export_requested,
    mail_written,
    player_leaving,
)
from ginclub.accounts.signin.addresses import canonical
from ginclub.notices import outbox
from ginclub.notices.api.shapes import (
    DeviceSerializer,
    PreferencesSerializer,
)
from ginclub.notices.channels.mail import mailbox
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.channels.mail.addresses import stop_mail
from ginclub.notices.channels.mail.bounces import reason_to_stop
from ginclub.notices.channels.push import devices
from ginclub.notices.messages import Message
from ginclub.notices.models import Device, StoppedAddress
from ginclub.notices.preferences import preferences_of
from ginclub.state.uptime import clock_set_back


@receiver(mail_written)
def send_mail(address: str, player: Player | None, words: dict[str, Any], **kwargs: Any) -> None:
    send_account_mail(address=address, player=player, message=Message(**words))


@receiver(account_reclaimed)
def forget_devices(player: Player, **kwargs: Any) -> None:
    Device.objects.filter(player=player).delete()


@receiver(post_save, sender=EmailAddress)
def address_confirmed(instance: EmailAddress, **kwargs: Any) -> None:
    if instance.verified:
        outbox.look_again(instance.user_id)


@receiver(post_save, sender=Player)
def address_or_zone_changed(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or update_fields & {"email", "time_zone"}):
        outbox.look_again(instance.pk)


@receiver(clock_set_back)
def clock_was_set_back(by: timedelta, **kwargs: Any) -> None:
    outbox.follow_the_clock_back(by)


@receiver(tracking)
def provider_reported(event: AnymailTrackingEvent, esp_name: str, **kwargs: Any) -> None:
    if event.recipient and (reason := reason_to_stop(event, esp_name)):
        stop_mail(address=event.recipient, reason=reason)


@receiver(user_logged_out)
def forget_this_browser(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        devices.of_this_browser(request, user).delete()


@receiver(player_leaving)
def forget_addresses(player: Player, **kwargs: Any) -> None:
    """Notices, preferences and devices go with the player's row."""
    known = EmailAddress.objects.filter(user=player).values_list("email", flat=True)
    addresses = {canonical(address) for address in (player.email, *known) if address}
    StoppedAddress.objects.filter(address__in=addresses).delete()
    transaction.on_commit(lambda: mailbox.forget(addresses), robust=True)


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {
        "notice_preferences": PreferencesSerializer(preferences_of(player)).data,
        "push_devices": DeviceSerializer(devices.devices_of(player), many=True).data,
    }
