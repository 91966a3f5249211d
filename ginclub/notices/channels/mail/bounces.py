"""Telling, among a provider's events, those after which an address must get no more mail."""

import re
from collections.abc import Callable

from anymail.signals import AnymailTrackingEvent, EventType, RejectReason

from ginclub.notices.channels.mail.answers import OF_THE_RECIPIENT
from ginclub.notices.models import StoppedAddress

# A full mailbox, or a policy against the sender: permanent to a provider, but the address lives.
_OF_ANOTHER_CAUSE = re.compile(r"\b5\.(2\.2|7\.\d+)\b")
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
    # It also calls it permanent when it has given up trying, or was itself turned away.
    "Mailgun": lambda event: (
        event.reject_reason != RejectReason.BOUNCED and not _names_the_recipient(event)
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
    return StoppedAddress.Cause.BOUNCE if _is_dead(event, provider) else None


def _is_dead(event: AnymailTrackingEvent, provider: str) -> bool:
    if _OF_ANOTHER_CAUSE.search(event.mta_response or "") and not _names_the_recipient(event):
        return False
    if event.event_type == EventType.BOUNCED:
        return not (provider in _IS_SOFT and _IS_SOFT[provider](event))
    if event.event_type == EventType.FAILED:
        return provider == "Postal"  # its "HardFail"
    return (event.event_type, event.reject_reason) == (EventType.REJECTED, RejectReason.INVALID)


def _names_the_recipient(event: AnymailTrackingEvent) -> bool:
    return bool(OF_THE_RECIPIENT.search(event.mta_response or ""))
