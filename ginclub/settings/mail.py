"""Where mail and pushes go."""

import json
import re
from contextlib import suppress
from email.utils import parseaddr, quote
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from ginclub.settings.club import GINCLUB_URL
from ginclub.settings.environment import between, checked, env, one_of, url_of, wrong

NOTICE_CHANNELS = {
    "mail": "ginclub.notices.channels.mail.sweep.Mail",
    "push": "ginclub.notices.channels.push.sweep.Push",
}

# Anymail's providers, and the settings without which each cannot send.
_PROVIDERS = {
    "amazon_ses": [],
    "brevo": ["BREVO_API_KEY"],
    "mailersend": ["MAILERSEND_API_TOKEN"],
    "mailgun": ["MAILGUN_API_KEY"],
    "mailjet": ["MAILJET_API_KEY", "MAILJET_SECRET_KEY"],
    "mailtrap": ["MAILTRAP_API_TOKEN"],
    "mandrill": ["MANDRILL_API_KEY"],
    "postal": ["POSTAL_API_KEY", "POSTAL_API_URL"],
    "postmark": ["POSTMARK_SERVER_TOKEN"],
    "resend": ["RESEND_API_KEY"],
    "scaleway": ["SCALEWAY_SECRET_KEY", "SCALEWAY_PROJECT_ID"],
    "sendgrid": ["SENDGRID_API_KEY"],
    "sparkpost": ["SPARKPOST_API_KEY"],
    "unisender_go": ["UNISENDER_GO_API_KEY", "UNISENDER_GO_API_URL"],
}
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}


def _provider() -> str:
    provider: str = one_of("GINCLUB_MAIL_PROVIDER", *_PROVIDERS)
    for name in _PROVIDERS.get(provider, []):
        value = env.str(f"ANYMAIL_{name}", "")
        if not value:
            raise wrong(f"ANYMAIL_{name}", f"set, to send mail through {provider}")
        if not (value.isascii() and value.isprintable()):
            raise wrong(f"ANYMAIL_{name}", "in ASCII, on one line")
    if provider == "amazon_ses":
        _needs("boto3", "GINCLUB_MAIL_PROVIDER=amazon_ses")
    if provider == "resend" and env.str("ANYMAIL_RESEND_SIGNING_SECRET", ""):
        _needs("svix", "ANYMAIL_RESEND_SIGNING_SECRET")
    if env.str("ANYMAIL_IDNA_ENCODER", "") == "uts46":
        _needs("uts46", "ANYMAIL_IDNA_ENCODER=uts46")
    return provider


def _needs(package: str, setting: str) -> None:
    if find_spec(package) is None:
        raise ImproperlyConfigured(f"{setting} needs one more package: pip install {package}")


def _anymail_value(name: str) -> Any:
    value = env.str(name, "")
    if name.endswith("_TIMEOUT"):
        if not re.fullmatch(r"\d{1,4}(\.\d+)?", value) or not float(value):
            raise wrong(name, "a number of seconds")
        return float(value)
    if value.startswith(("{", "[")):
        try:
            return json.loads(value)
        except ValueError:
            raise wrong(name, "valid JSON") from None
    return {"true": True, "false": False}.get(value.lower(), value)


def _ses_client(anymail: dict[str, Any]) -> dict[str, Any]:
    """boto3 ignores REQUESTS_TIMEOUT, and would try again by itself, sending copies."""
    given = anymail.get("AMAZON_SES_CLIENT_PARAMS", {})
    if not (isinstance(given, dict) and isinstance(given.get("config", {}), dict)):
        raise wrong("ANYMAIL_AMAZON_SES_CLIENT_PARAMS", "a JSON object")
    config = {
        "connect_timeout": EMAIL_TIMEOUT,
        "read_timeout": anymail["REQUESTS_TIMEOUT"],
        "retries": {"total_max_attempts": 1},
    }
    return given | {"config": config | given.get("config", {})}


def _sender() -> str:
    default = f"club@{urlsplit(GINCLUB_URL).hostname or 'localhost'}"
    sender = " ".join(env("GINCLUB_MAIL_FROM").split())
    if not sender:
        return default
    name, address = parseaddr(sender)
    with suppress(UnicodeError):
        if found := re.fullmatch(r"([!-?A-~]+)@([^@\s]+)", address):
            address = f"{found[1]}@{found[2].encode('idna').decode()}"
            return f'"{quote(name)}" <{address}>' if name else address
    expected = "an address such as club@gin.example.org, in ASCII before the @"
    raise wrong("GINCLUB_MAIL_FROM", expected)


def smtp_options(url: str) -> dict[str, Any]:
    """As Django's SMTP backend takes them."""
    parts = urlsplit(url)
    port = parts.port or _SMTP_PORTS.get(parts.scheme, 25)
    # People write smtps for both kinds of TLS, so the port decides.
    use_ssl = parts.scheme == "smtp+ssl" or (parts.scheme == "smtps" and port == 465)
    return {
        "host": parts.hostname or "",
        "port": port,
        "username": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "use_ssl": use_ssl,
        "use_tls": parts.scheme in ("smtp+tls", "smtps") and not use_ssl,
    }


_example = "smtp+tls://name:password@smtp.example.org:587"
_smtp = smtp_options(url_of("EMAIL_URL", *_SMTP_PORTS, example=_example))
EMAIL_HOST, EMAIL_PORT = _smtp["host"], _smtp["port"]
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp["username"], _smtp["password"]
EMAIL_USE_SSL, EMAIL_USE_TLS = _smtp["use_ssl"], _smtp["use_tls"]
if "EMAIL_URL" in env and not EMAIL_HOST:
    raise wrong("EMAIL_URL", f"a URL such as {_example}")
if not (EMAIL_HOST_USER + EMAIL_HOST_PASSWORD).isascii():
    raise wrong("EMAIL_URL", "a URL whose name and password are in ASCII")
EMAIL_TIMEOUT = 10
_PROVIDER_TIMEOUT = 30  # a provider that answers later has often sent the mail all the same

GINCLUB_MAIL_PROVIDER = _provider()
ANYMAIL: dict[str, Any] = {"REQUESTS_TIMEOUT": _PROVIDER_TIMEOUT} | {
    name.removeprefix("ANYMAIL_"): _anymail_value(name)
    for name in env.ENVIRON
    if name.startswith("ANYMAIL_")
}
if GINCLUB_MAIL_PROVIDER == "amazon_ses":
    ANYMAIL["AMAZON_SES_CLIENT_PARAMS"] = _ses_client(ANYMAIL)

if ":" not in (env.str("ANYMAIL_WEBHOOK_SECRET", "") or ":"):
    raise wrong("ANYMAIL_WEBHOOK_SECRET", "two random words joined by a colon")

GINCLUB_LOCAL_MAIL = not (GINCLUB_MAIL_PROVIDER or EMAIL_HOST)
if GINCLUB_MAIL_PROVIDER:
    EMAIL_BACKEND = f"anymail.backends.{GINCLUB_MAIL_PROVIDER}.EmailBackend"
elif EMAIL_HOST:
    EMAIL_BACKEND = "ginclub.notices.channels.mail.smtp.Backend"
else:
    EMAIL_BACKEND = "ginclub.notices.channels.mail.mailbox.Backend"

DEFAULT_FROM_EMAIL = _sender()
# On all but its largest plan, MailerSend refuses a mail that has headers of its own.
_headers = "off" if GINCLUB_MAIL_PROVIDER == "mailersend" else "on"
GINCLUB_MAIL_HEADERS = (one_of("GINCLUB_MAIL_HEADERS", "on", "off") or _headers) == "on"
GINCLUB_MAILS_A_DAY = between("GINCLUB_MAILS_A_DAY", 0, 10**9)
GINCLUB_PUSH_HOSTS = checked(
    "GINCLUB_PUSH_HOSTS",
    "a list of hosts such as push.example.org",
    lambda hosts: all(re.fullmatch(r"(\*\.)?[a-z0-9.-]+(:\d+)?", host) for host in hosts),
)
