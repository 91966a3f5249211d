"""The ways of sending mail that the page offers, and what each needs."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from ginclub.state.config import config

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Mailbox:
    label: "StrOrPromise"
    scheme: str
    host: str
    port: int
    passwords_at: str
    steps: list["StrOrPromise"]


@dataclass(frozen=True)
class Provider:
    label: str
    needs: list[str]  # the ends of the names of Anymail's settings
    where: str  # as its own site, which is in English, names the place
    mails_a_day: int | None = None  # on its free plan
    api_urls: dict[str, str] = field(default_factory=dict)


MAILBOXES = {
    "gmail": Mailbox(
        "Gmail",
        "smtp+tls",
        "smtp.gmail.com",
        587,
        "https://myaccount.google.com/apppasswords",
        [
            _("In your Google account, under Security, turn on 2-Step Verification."),
            _("Open “App passwords”, make one for the club, and copy its 16 letters."),
        ],
    ),
    "yandex": Mailbox(
        _("Yandex"),
        "smtp+ssl",
        "smtp.yandex.ru",
        465,
        "https://id.yandex.ru/security/app-passwords",
        [
            _("In the mailbox’s settings, under “Email clients”, allow IMAP and app passwords."),
            _("In Yandex ID, under Security, open “App passwords” and make one for mail."),
        ],
    ),
    "mailru": Mailbox(
        "Mail.ru",
        "smtp+ssl",
        "smtp.mail.ru",
        465,
        "https://account.mail.ru/user/2-step-auth/passwords",
        [
            _("In the mailbox’s settings, open Security, then “Passwords for external apps”."),
            _("Make one that may send mail, and copy it."),
        ],
    ),
}

# Amazon SES needs one more package, so it is offered as an SMTP server. Anymail has left SendGrid.
PROVIDERS = {
    "brevo": Provider("Brevo", ["API_KEY"], "SMTP & API → API Keys", 300),
    "mailersend": Provider("MailerSend", ["API_TOKEN"], "Integrations → API tokens", 100),
    "mailgun": Provider(
        "Mailgun",
        ["API_KEY", "API_URL"],
        "Domain settings → Sending keys",
        100,
        {"https://api.mailgun.net/v3": "US", "https://api.eu.mailgun.net/v3": "EU"},
    ),
    "mailjet": Provider("Mailjet", ["API_KEY", "SECRET_KEY"], "API → API Key Management", 200),
    "mailtrap": Provider("Mailtrap", ["API_TOKEN"], "Settings → API Tokens", 150),
    "mandrill": Provider("Mandrill", ["API_KEY"], "Settings → SMTP & API Info"),
    "postal": Provider("Postal", ["API_URL", "API_KEY"], "Credentials"),
    "postmark": Provider("Postmark", ["SERVER_TOKEN"], "Servers → API Tokens"),
    "resend": Provider("Resend", ["API_KEY"], "API Keys", 100),
    "scaleway": Provider("Scaleway", ["PROJECT_ID", "SECRET_KEY"], "IAM → API keys"),
    "sparkpost": Provider(
        "SparkPost",
        ["API_KEY", "API_URL"],
        "Configuration → API Keys",
        None,
        {"https://api.sparkpost.com/api/v1/": "US", "https://api.eu.sparkpost.com/api/v1/": "EU"},
    ),
    "unisender_go": Provider("Unisender Go", ["API_URL", "API_KEY"], "Account → Security"),
}


def in_use() -> tuple[str, "StrOrPromise"] | None:
    """The name of its page, and its label."""
    if config.GINCLUB_LOCAL_MAIL:
        return None
    if name := config.GINCLUB_MAIL_PROVIDER:
        return name, PROVIDERS[name].label if name in PROVIDERS else name
    for name, box in MAILBOXES.items():
        if (box.host, box.port) == (config.EMAIL_HOST, config.EMAIL_PORT):
            return name, box.label
    return "smtp", config.EMAIL_HOST
