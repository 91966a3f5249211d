"""allauth's views, where the club needs them to behave otherwise."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.email_verification import consume_email_verification_rate_limit
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse

from ginclub.accounts.limits import WINDOW, name_the_limit
from ginclub.errors import TooFast


class SignUp(allauth.SignupView):
    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:  # someone took the name since the form was checked
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def closed(self) -> HttpResponse:
        response: HttpResponse = super().closed()
        if self.request.method == "POST":
            response.status_code = 403
        return response


class StaysSignedInOnGet:
    """allauth signs a player out for merely opening a link that was mailed to another."""

    request: HttpRequest

    def logout(self) -> None:
        if self.request.method == "POST":
            get_adapter().logout(self.request)


class ConfirmAddress(StaysSignedInOnGet, allauth.ConfirmEmailView):
    pass


class ResetPassword(StaysSignedInOnGet, allauth.PasswordResetFromKeyView):
    pass


class Address(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Past this limit allauth would send nothing and say nothing.
        address = request.POST.get("email", "").strip()
        if "action_remove" not in request.POST and not consume_email_verification_rate_limit(
            request, address, dry_run=True
        ):
            raise TooFast(name_the_limit("confirm_email"), wait=WINDOW)
        return super().post(request, *args, **kwargs)
