from email.utils import parseaddr
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from django import forms
from django.core.validators import RegexValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ginclub.accounts.caller import player_of
from ginclub.notices.channels.mail import allowance
from ginclub.notices.channels.mail.addresses import in_ascii
from ginclub.setup import services
from ginclub.setup.forms.base import AS_TYPED, ChoicesForm, CopiedText, Secret, SiteAddress
from ginclub.state.config import config
from ginclub.state.identity import is_loopback

_LABELS = {
    "API_KEY": _("API key"),
    "API_TOKEN": _("API token"),
    "SERVER_TOKEN": _("API token"),
    "SECRET_KEY": _("Secret key"),
    "PROJECT_ID": _("Project ID"),
}


class Address(forms.EmailField):
    widget = forms.EmailInput(AS_TYPED)

    def clean(self, value: Any) -> str:
        return in_ascii(super().clean(value))


class TestForm(ChoicesForm):
    to = Address(label=_("Send the test to"))

    def __init__(self, request: HttpRequest, initial: dict[str, Any] | None = None) -> None:
        super().__init__(request, {"to": player_of(request).email} | (initial or {}))

    def choices(self) -> dict[str, str]:
        return {}

    def summary(self) -> str:
        """For the log."""
        choices = self.choices()
        return choices.get("GINCLUB_MAIL_PROVIDER") or (
            urlsplit(choices.get("EMAIL_URL", "")).hostname or ""
        )


class SendingForm(TestForm):
    """What every way of sending asks, also one that a variable has fixed."""

    sender = Address(
        label=_("The sender’s address"),
        help_text=_("Mail comes from it, so the service must allow you to use it."),
    )
    mails_a_day = forms.IntegerField(
        label=_("Mails a day, at most"),
        help_text=_("As many as the service allows you. Leave it empty for no limit."),
        required=False,
        min_value=0,
        max_value=allowance.MOST,
    )

    def __init__(self, request: HttpRequest, name: str) -> None:
        super().__init__(request)
        self.name, self.is_in_use = name, name == (services.in_use() or [""])[0]
        variables = {"sender": "GINCLUB_MAIL_FROM", "mails_a_day": "GINCLUB_MAILS_A_DAY"}
        variables |= self.add_fields()
        self.stands_for(**variables)
        if self.is_in_use or self.fields["sender"].disabled:
            self.initial["sender"] = parseaddr(config.DEFAULT_FROM_EMAIL)[1]
        if self.is_in_use or self.fields["mails_a_day"].disabled:
            self.initial["mails_a_day"] = allowance.mails_a_day() or None
        last = ["sender", "mails_a_day", "to"]
        self.order_fields([*(name for name in self.fields if name not in last), *last])

    def add_fields(self) -> dict[str, str]:
        """Those of one way, with their initial values. Returns their variables."""
        return {}

    def choices(self) -> dict[str, str]:
        return {
            "GINCLUB_MAIL_FROM": self.cleaned_data["sender"],
            "GINCLUB_MAILS_A_DAY": str(self.cleaned_data["mails_a_day"] or 0),
        }


def _stored_server() -> dict[str, Any]:
    url = urlsplit(config.choices["EMAIL_URL"])
    login = {"user": unquote(url.username or ""), "password": unquote(url.password or "")}
    return {"security": url.scheme, "host": url.hostname, "port": url.port} | login


def _url(security: str, host: str, port: int, user: str, password: str, **others: Any) -> str:
    login = f"{quote(user, safe='')}:{quote(password, safe='')}@" if user else ""
    return f"{security}://{login}{host}:{port}"


class AppPassword(Secret):
    def to_python(self, value: Any) -> str:
        return "".join((value or "").split())  # it is shown in groups


class MailboxForm(SendingForm):
    user = Address(label=_("The mailbox’s address"), help_text=_("Players will see it."))
    password = AppPassword(
        label=_("App password"), help_text=_("Not the mailbox’s usual password.")
    )
    destination = ("user",)

    def add_fields(self) -> dict[str, str]:
        self.box = services.MAILBOXES[self.name]
        self.initial["mails_a_day"] = allowance.OF_MAILBOXES[self.box.host]
        self.fields["sender"].required = False
        self.fields["sender"].widget = forms.HiddenInput()
        if self.is_in_use:
            self.initial.update(_stored_server())
        return {}

    def choices(self) -> dict[str, str]:
        url = _url(self.box.scheme, self.box.host, self.box.port, **self.cleaned_data)
        return super().choices() | {
            "EMAIL_URL": url,
            "GINCLUB_MAIL_FROM": self.cleaned_data["user"],
        }


class SmtpForm(SendingForm):
    host = CopiedText(
        label=_("SMTP server"),
        validators=[
            RegexValidator(
                r"\A[\w-]{1,63}(\.[\w-]{1,63})*\Z",
                _("Give only the server’s name, with no port and no smtp://."),
            )
        ],
        help_text=_("Such as smtp.example.org."),
    )
    port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535, initial=587)
    security = forms.ChoiceField(
        label=_("Encryption"),
        choices=[
            ("smtp+tls", _("STARTTLS, for port 587")),
            ("smtp+ssl", _("SSL, for port 465")),
            ("smtp", _("No encryption")),
        ],
    )
    user = CopiedText(label=_("Login"), help_text=_("Often the whole address."), required=False)
    password = Secret(label=_("Password"), required=False)
    destination = ("host", "port", "security", "user")

    def add_fields(self) -> dict[str, str]:
        if self.is_in_use:
            self.initial.update(_stored_server())
        return {}

    def clean_host(self) -> str:
        return str(self.cleaned_data["host"]).lower()

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("user") == "":
            self.initial.pop("password", None)
        typed = super().clean()
        if self.errors:
            return typed
        if bool(typed["user"]) != bool(typed["password"]):
            self.add_error("password", _("Give both a login and a password, or neither."))
        elif typed["user"] and typed["security"] == "smtp" and not is_loopback(typed["host"]):
            self.add_error("security", _("Without encryption, others could read the password."))
        return typed

    def choices(self) -> dict[str, str]:
        return super().choices() | {"EMAIL_URL": _url(**self.cleaned_data)}


class ProviderForm(SendingForm):
    def add_fields(self) -> dict[str, str]:
        self.provider = provider = services.PROVIDERS[self.name]
        self.variables = {n.lower(): f"ANYMAIL_{self.name.upper()}_{n}" for n in provider.needs}
        self.fields |= {need.lower(): self._field(need) for need in provider.needs}
        self.initial.update({name: config.choices.get(v, "") for name, v in self.variables.items()})
        self.initial["mails_a_day"] = provider.mails_a_day
        self.destination = ("api_url",)
        return self.variables

    def _field(self, need: str) -> forms.Field:
        if need != "API_URL":
            return (CopiedText if need == "PROJECT_ID" else Secret)(label=_LABELS[need])
        if urls := self.provider.api_urls:
            return forms.ChoiceField(label=_("Region"), choices=urls.items())
        return SiteAddress(label=_("The API’s address"))

    def choices(self) -> dict[str, str]:
        own = {variable: self.cleaned_data[name] for name, variable in self.variables.items()}
        return super().choices() | own | {"GINCLUB_MAIL_PROVIDER": self.name}
