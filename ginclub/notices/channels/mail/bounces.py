"""Telling, among a provider's events, those after which an address must get no more mail."""

from collections.abc import Callable

from anymail.signals import AnymailTrackingEvent, EventType, RejectReason

from ginclub.notices.models import StoppedAddress

# Mailgun also calls it permanent when it has given up trying, or was itself turned away.
_NOT_THE_ADDRESS = ("old", "espblock", "blacklisted", "greylisted", "suppress-unsubscribe")
# Unisender Go's "hard_bounced" only means that it has stopped trying, for whatever cause.
_NO_MAILBOX = (
    "err_user_unknown",
    "err_user_inactive",
    "err_mailbox_discarded",
    "err_domain_inactive",
    "err_unreachable",
)

# Anymail calls the soft bounces of these providers "bounced" too. The raw event knows better.
_IS_SOFT: dict[str, Callable[[AnymailTrackingEvent], bool]] = {
    "Amazon SES": lambda event: not event.description.startswith("Permanent"),
    "Brevo": lambda event: event.esp_event["event"] == "soft_bounce",
    "MailerSend": lambda event: event.esp_event["type"] == "activity.soft_bounced",
    "Mailgun": lambda event: (
        event.esp_event.get("event-data", {}).get("reason") in _NOT_THE_ADDRESS
    ),
    "Mailjet": lambda event: not event.esp_event.get("hard_bounce"),
    "Mandrill": lambda event: event.esp_event["event"] == "soft_bounce",
    "Postmark": lambda event: (
        "HardBounce" not in (event.esp_event.get("Type"), event.esp_event.get("SuppressionReason"))
    ),
    "Resend": lambda event: event.esp_event["data"].get("bounce", {}).get("type") == "Transient",
    "SendGrid": lambda event: event.esp_event.get("type") == "blocked",
    "SparkPost": lambda event: event.reject_reason != RejectReason.INVALID,
    "Unisender Go": lambda event: event.description not in _NO_MAILBOX,
}


def reason_to_stop(event: AnymailTrackingEvent, provider: str) -> StoppedAddress.Cause | None:
    if event.event_type == EventType.COMPLAINED:
        return StoppedAddress.Cause.SPAM
    if event.event_type == EventType.BOUNCED:
        is_soft = provider in _IS_SOFT and _IS_SOFT[provider](event)
        return None if is_soft else StoppedAddress.Cause.BOUNCE
    if event.event_type == EventType.REJECTED and event.reject_reason == RejectReason.INVALID:
        return StoppedAddress.Cause.BOUNCE
    return None
