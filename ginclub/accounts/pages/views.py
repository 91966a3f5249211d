"""The account's settings pages."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.accounts.membership import changes, tokens
from ginclub.accounts.membership.export import export_response
from ginclub.accounts.membership.programs import set_program
from ginclub.accounts.models import Player
from ginclub.accounts.pages.zones import zone_choices
from ginclub.accounts.signin import addresses
from ginclub.accounts.signin.helped import check_not_helped
from ginclub.accounts.signin.policy import next_page
from ginclub.errors import ClubError, Malformed
from ginclub.web.forms import ActionForm
from ginclub.web.handling import runs_long
from ginclub.web.pages import page_with_a_form


class SettingsForm(forms.Form):
    language = forms.ChoiceField(label=gettext_lazy("Language"), choices=settings.LANGUAGES)
    time_zone = forms.CharField(label=gettext_lazy("Time zone"), widget=forms.Select)
    goes_to_next_match = forms.BooleanField(
        required=False,
        label=gettext_lazy("Go on to the next match"),
        help_text=gettext_lazy("When your turn is over, the next match that waits for you opens."),
    )
    shows_presence = forms.BooleanField(
        required=False,
        label=gettext_lazy("Show that I am at the table"),
        help_text=gettext_lazy("You and your partner see when the other has the match open."),
    )
    is_listed = forms.BooleanField(
        required=False,
        label=gettext_lazy("Be on the list of members"),
        help_text=gettext_lazy("Clubmates can find you there and invite you."),
    )
    sees_ratings = forms.BooleanField(
        required=False,
        label=gettext_lazy("Show me ratings"),
        help_text=gettext_lazy("Without this you see nobody’s, your own included."),
    )


class ProgramForm(ActionForm):
    is_program = forms.BooleanField(required=False)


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
    now |= {switch: getattr(player, switch) for switch in Player.SWITCHES}
    form = SettingsForm(request.POST or None, initial=now)
    if form.is_valid():
        try:
            changes.change_settings(player=player, **form.cleaned_data)
        except ClubError as refused:
            form.add_error("time_zone", refused.message)
        else:
            translation.activate(player.language)
            messages.success(request, _("Saved."))
            return _speaking(player.language, to=request.path)
    form.fields["time_zone"].widget.choices = zone_choices(player.time_zone)
    context = {"form": form, "confirmed": addresses.is_confirmed(player)}
    return render(request, "account/settings.html", context)


@open_to_guests
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "").strip().lower()
    if language not in dict(settings.LANGUAGES):
        raise Malformed("unknown_language", _("The club does not speak that language."))
    if isinstance(request.user, Player):
        changes.change_settings(player=request.user, language=language)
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
    made = None
    if request.method == "POST":
        check_not_helped(request)
        # Shown in this very answer, so that the token rests in no session or cookie.
        made = tokens.make_token(player=player)
    listed = [(tokens.TokenSerializer(one).data, one.created) for one in tokens.tokens_of(player)]
    context = {"made": made, "tokens": listed}
    return render(request, "account/tokens.html", context, status=201 if made else 200)


@login_required
@page_with_a_form
def program(request: HttpRequest) -> HttpResponse:
    form = ProgramForm(request)
    if form.is_bound:
        check_not_helped(request)
    if form.carry_out(set_program, player=player_of(request)):
        return redirect("program")
    return render(request, "account/program.html", {"form": form}, status=form.status)


@runs_long
@login_required
@require_POST
def export(request: HttpRequest) -> HttpResponseBase:
    check_not_helped(request)
    response = export_response(player=player_of(request), takes_over=True)
    response["Content-Disposition"] = 'attachment; filename="ginclub.json"'
    return response


@login_required
@page_with_a_form
def leave(request: HttpRequest) -> HttpResponse:
    check_not_helped(request)
    form = LeavingForm(request.POST or None)
    if form.is_valid():
        try:
            changes.delete_account(player=player_of(request), typed_name=form.cleaned_data["name"])
        except ClubError as refused:
            form.add_error("name", refused.message)
        else:
            logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing with us."))
            return redirect("/")
    return render(request, "account/leave.html", {"form": form})
