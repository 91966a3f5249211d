"""allauth's forms, in the club's words and with one field for a password."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ginclub.accounts import names
from ginclub.accounts.signin import addresses
from ginclub.accounts.signin.limits import name_the_limit
from ginclub.accounts.signin.policy import club_sends_mail
from ginclub.accounts.signin.reclaiming import end_tokens_and_pushes

_LABELS = {
    "username": _("Your name at the table"),
    "email": _("Mail address"),
    "login": _("Name or mail address"),
    "password": _("Password"),
    "password1": _("New password"),
    "oldpassword": _("Current password"),
    "code": _("Code from the mail"),
}
_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


class TidyForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("password2", None)  # the page can show what was typed instead
        for name, field in self.fields.items():
            field.label = _LABELS[name]
            field.help_text = _("At least 8 characters.") if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)
        if self.is_bound:
            typed = self.fields.keys() & {"username", "login", "email", "code"}
            tidied = {name: names.tidy(self.data.get(name, "")) for name in typed}
            for name in typed & {"login", "email"}:
                if "@" in tidied[name]:
                    tidied[name] = addresses.canonical(tidied[name])
            self.data = {name: self.data.get(name) for name in self.fields} | tidied


class SignUp(TidyForm, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("In any alphabet. Everyone will see it.")
        self.fields["email"].help_text = (
            _("To tell you when it is your turn. Players never see it.")
            if club_sends_mail()
            else _("The club sends no mail yet, so remember your password. Players never see it.")
        )
        self.fields["password1"].label = _("Password")


class SignIn(TidyForm, allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= _AS_TYPED | {"autocomplete": "username"}


class AskForCode(TidyForm, allauth.RequestLoginCodeForm):
    def clean_email(self) -> str:
        try:
            address: str = super().clean_email()
        except ValidationError:
            raise ValidationError(name_the_limit("request_login_code"), "too_fast") from None
        self._user = next(iter(addresses.reachable_at(address)), None)
        return address


class EnterCode(TidyForm, allauth.ConfirmLoginCodeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs |= {"inputmode": "numeric", "autofocus": True}


class AskForReset(TidyForm, allauth.ResetPasswordForm):
    def clean_email(self) -> str:
        address: str = super().clean_email()
        self.users = addresses.reachable_at(address)
        return address


class ResetPassword(TidyForm, allauth.ResetPasswordKeyForm):
    def save(self) -> None:
        super().save()
        if not addresses.is_confirmed(self.user):
            # The link proves the address, and whoever made the account may not have owned it.
            end_tokens_and_pushes(self.user)
            addresses.confirm(player=self.user, address=self.user.email)


class ChangePassword(TidyForm, allauth.ChangePasswordForm):
    def __init__(self, *args: Any, was_helped: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if was_helped:  # most likely because the old one is lost
            del self.fields["oldpassword"]


class SetPassword(TidyForm, allauth.SetPasswordForm):
    pass


class ChangeAddress(TidyForm, allauth.AddEmailForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("New address")

    def clean_email(self) -> str:
        address: str = super().clean_email()
        if addresses.is_taken(address):
            raise get_adapter().validation_error("email_taken")
        return address

    def save(self, request: HttpRequest) -> EmailAddress:
        """A confirmed address stays until the new one is confirmed. Any other goes at once."""
        new = super().save(request)
        if not addresses.is_confirmed(self.user):
            new.set_as_primary()
        return new
