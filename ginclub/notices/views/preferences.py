"""Choosing notices, from the settings or from a link in a mail."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from ginclub.accounts.caller import player_of
from ginclub.accounts.locale import speaking_to
from ginclub.notices import preferences
from ginclub.notices.api.shapes import PreferencesSerializer
from ginclub.notices.channels.mail import MAIL, addresses, unsubscribing
from ginclub.notices.channels.push import devices
from ginclub.notices.models import OPTIONAL_KINDS
from ginclub.notices.views.forms import PreferencesForm
from ginclub.web.pages import page_with_a_form


@login_required
@page_with_a_form
def notice_settings(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    data = request.POST if request.method == "POST" else None
    current = PreferencesSerializer(preferences.preferences_of(player)).data
    form = PreferencesForm(data, dict(current))
    if form.is_valid():
        preferences.change_preferences(player=player, changes=form.cleaned_data)
        messages.success(request, _("Your choices are saved."))
        return redirect("notice_settings")
    own = devices.devices_of(player)
    context = {
        "form": form,
        "trouble": current["mail_trouble"],
        "devices": own,
        "any_refused": any(device.refused for device in own),
        "this_device": devices.of_this_browser(request, player).subscribed().first(),
    }
    return render(request, "notices/settings.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def remove_device(request: HttpRequest, device_id: str) -> HttpResponse:
    devices.remove_device(player=player_of(request), device_id=device_id)
    messages.success(request, _("That device gets no more pushes."))
    return redirect("notice_settings")


@login_required
@require_POST
def test_push(request: HttpRequest) -> HttpResponse:
    devices.send_test_push(player=player_of(request))
    messages.success(request, _("A test push is on its way."))
    return redirect("notice_settings")


@login_required
@require_POST
def resume_mail(request: HttpRequest) -> HttpResponse:
    addresses.resume_mail(player=player_of(request))
    messages.success(request, _("The club will write to you again."))
    return redirect("notice_settings")


@csrf_exempt  # a mail program posts here with no cookie, and must not be redirected (RFC 8058)
@page_with_a_form
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    found = unsubscribing.read_token(token)
    done, everything = request.method == "POST", "everything" in request.POST
    if found is None:
        return render(request, "notices/old_link.html", status=404 if done else 200)
    player, kind = found
    if done:
        kinds = OPTIONAL_KINDS if everything else [kind]
        preferences.unsubscribe(player=player, channel=MAIL, kinds=kinds)
    with speaking_to(player):
        context = {"kind": kind.label, "done": done, "everything": everything}
        return render(request, "notices/unsubscribe.html", context)
