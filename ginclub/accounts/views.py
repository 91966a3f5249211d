"""The account's settings pages."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from ginclub.accounts import membership
from ginclub.accounts.api import tokens
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.accounts.signin.policy import next_page
from ginclub.accounts.zones import zone_choices
from ginclub.errors import ClubError, Malformed
from ginclub.web.pages import page_with_a_form


class LocaleForm(forms.Form):
    language = forms.ChoiceField(label=gettext_lazy("Language"), choices=settings.LANGUAGES)
    time_zone = forms.CharField(label=gettext_lazy("Time zone"), widget=forms.Select)


class LeavingForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type your name to confirm"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@login_required
@page_with_a_form
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    now = {"language": player.language, "time_zone": player.time_zone or "UTC"}
    form = LocaleForm(request.POST or None, initial=now)
    if form.is_valid():
        try:
            membership.set_locale(player=player, **form.cleaned_data)
        except ClubError as refused:
            form.add_error("time_zone", refused.message)
        else:
            translation.activate(player.language)
            messages.success(request, _("Saved."))
            return _speaking(player.language, to=request.path)
    form.fields["time_zone"].widget.choices = zone_choices(player.time_zone)
    context = {"form": form, "confirmed": addresses.is_confirmed(player)}
    return render(request, "accounts/settings.html", context)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "").strip().lower()
    if language not in dict(settings.LANGUAGES):
        raise Malformed("unknown_language", _("The club speaks English and Russian."))
    if isinstance(request.user, Player):
        membership.set_locale(player=request.user, language=language)
    return _speaking(language, to=next_page(request) or "/")


def _speaking(language: str, *, to: str) -> HttpResponse:
    """The cookie keeps the language for a visitor, and for a player who signs out."""
    response = HttpResponseRedirect(to)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


@login_required
@page_with_a_form
def api_tokens(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if "revoke" in request.POST:
        tokens.revoke_token(player=player, token_id=request.POST.get("revoke", ""))
        messages.success(request, _("The token no longer works."))
        return redirect("tokens")
    # Shown in this very answer, so that the token rests in no session or cookie.
    made = tokens.make_token(player=player) if request.method == "POST" else None
    listed = list(map(tokens.describe, tokens.tokens_of(player)))
    return render(request, "accounts/tokens.html", {"made": made, "tokens": listed})


@login_required
@require_POST
def export(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        membership.export_data(player=player_of(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="ginclub.json"'},
    )


@login_required
@page_with_a_form
def leave(request: HttpRequest) -> HttpResponse:
    form = LeavingForm(request.POST or None)
    if form.is_valid():
        try:
            membership.delete_account(
                player=player_of(request), typed_name=form.cleaned_data["name"]
            )
        except ClubError as refused:
            form.add_error("name", refused.message)
        else:
            logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing with us."))
            return redirect("/")
    return render(request, "accounts/leave.html", {"form": form})
