"""allauth's views, where the club needs them to behave otherwise."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from ginclub.accounts.caller import guest_of, player_of
from ginclub.accounts.signin import addresses, sessions
from ginclub.accounts.signin.helped import helped_since
from ginclub.accounts.signin.limits import WINDOW, name_the_limit
from ginclub.accounts.signin.policy import next_page, on_the_way
from ginclub.accounts.signin.reclaiming import JUST_CONFIRMED, shut_everyone_out
from ginclub.accounts.signin.ways_in import has_a_way_in
from ginclub.errors import TooFast


class SignUp(allauth.SignupView):
    def is_for_guest(self) -> bool:
        return guest_of(self.request) is not None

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


class SignOut(allauth.LogoutView):
    def would_lock_out(self) -> bool:
        return self.request.user.is_authenticated and not has_a_way_in(player_of(self.request))

    def post(self, *args: Any, **kwargs: Any) -> Any:
        if self.would_lock_out() and "anyway" not in self.request.POST:
            return HttpResponseRedirect(on_the_way(self.request.path, to=next_page(self.request)))
        return super().post(*args, **kwargs)


def enter_code(request: HttpRequest) -> HttpResponse:
    """allauth would send one whose code has lapsed back with no word, and forget `next`."""
    response: HttpResponse = allauth.confirm_login_code(request)
    if request.META.get(JUST_CONFIRMED) and request.user.is_authenticated:
        _shut_out_everyone_else(request)
    if response.status_code != 302 or request.user.is_authenticated:
        return response
    messages.error(
        request,
        _(
            "A code works for ten minutes and three attempts, in the browser that asked for it. "
            "Ask for a new one."
        ),
    )
    ask_again = reverse("account_request_login_code")
    return HttpResponseRedirect(on_the_way(ask_again, to=next_page(request)))


def _shut_out_everyone_else(request: HttpRequest) -> None:
    player = player_of(request)
    had_a_password = player.has_usable_password()
    shut_everyone_out(player)
    update_session_auth_hash(request, player)
    messages.info(
        request,
        _(
            "Anyone could have signed up with your address, so the old password no longer works "
            "and other devices are signed out. You can choose a new password in the settings."
        )
        if had_a_password
        else _("For safety, any other browser is signed out."),
    )


class AskForReset(allauth.PasswordResetView):
    def get_success_url(self) -> str:
        return reverse("account_reset_password_done")  # `next` travels in the mail


class StaysSignedIn:
    """allauth signs a player out for merely using a link that was mailed to another."""

    def logout(self) -> None:
        pass


class ConfirmAddress(StaysSignedIn, allauth.ConfirmEmailView):
    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # most often a second tap on the button
            return self.get(*args, **kwargs)


class ResetPassword(StaysSignedIn, allauth.PasswordResetFromKeyView):
    def form_valid(self, form: Form) -> Any:
        sessions.make_room_for(self.request, self.reset_user)
        return super().form_valid(form)


class ChangePassword(allauth.PasswordChangeView):
    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "was_helped": bool(helped_since(self.request))}


class Address(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Past this limit allauth would send nothing and say nothing.
        address = addresses.canonical(request.POST.get("email", ""))
        if "action_remove" not in request.POST and not ratelimit.consume(
            request, action="confirm_email", key=address, dry_run=True
        ):
            raise TooFast(name_the_limit("confirm_email"), wait=WINDOW)
        return super().post(request, *args, **kwargs)
