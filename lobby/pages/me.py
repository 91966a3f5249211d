"""The Me tab, and choosing a face."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from ginclub.accounts.caller import player_of
from ginclub.accounts.faces import COLOURS, FACES, PICTURES
from ginclub.accounts.membership.changes import change_settings
from ginclub.errors import Malformed
from ginclub.web.pages import page_with_a_form


@require_safe
@login_required
def me(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/me.html")


@page_with_a_form
@login_required
def face(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if (chosen := request.POST.get("face", "")) not in FACES:
            raise Malformed("unknown_face", _("Choose one of the faces."))
        change_settings(player=player_of(request), face=chosen)
        return redirect("me")
    pictures = pgettext("faces", "Initials, Jack, Queen, King").split(", ")
    colours = pgettext("faces", "red, blue, amber, violet, teal, rose, slate, olive").split(", ")
    groups = {
        title: {f"{picture}-{colour}": name for colour, name in zip(COLOURS, colours, strict=True)}
        for picture, title in zip(PICTURES, pictures, strict=True)
    }
    return render(request, "lobby/face.html", {"groups": groups})
