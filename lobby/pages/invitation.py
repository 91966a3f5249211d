"""An invitation's own page, as its host, its guest and a visitor see it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.play.moves import limit_for
from ginclub.accounts.caller import player_of
from ginclub.errors import Conflict
from ginclub.state.identity import address
from ginclub.web.slots import about
from lobby.invitations import offers
from lobby.invitations.lists import with_hosts
from lobby.invitations.lookup import find_invitation, why_closed
from lobby.invitations.matchmaking import play_while_waiting
from lobby.invitations.newcomers import signup_url
from lobby.models import Invitation, State
from lobby.pages.forms import EntropyForm, PracticeForm, read_form
from lobby.pages.starting import already_seated, came_too_late, go_on


@require_safe
def show(request: HttpRequest, invitation_id: str) -> HttpResponse:
    return _page(request, invitation_id)


def _page(request: HttpRequest, invitation_id: str, status: int = 200) -> HttpResponse:
    viewer = player_of(request) if request.user.is_authenticated else None
    if viewer is None and Invitation.objects.filter(pk=invitation_id).exclude(opponent=None):
        return redirect_to_login(request.path)  # it names its guest, who has come from a mail
    invitation = find_invitation(invitation_id, viewer)
    match, path = invitation.match, invitation.get_absolute_url()
    [(_invitation, standing)] = with_hosts([invitation])
    if viewer and match and viewer.pk in (match.host_id, match.guest_id):
        template = "accepted"
    elif invitation.state != State.OPEN:
        template = "closed"
    else:
        template = "host" if viewer == invitation.host else "guest"
    context = {
        "invitation": invitation,
        "standing": standing,
        "limit": limit_for(invitation.pace),
        "lifetime": invitation.expires_at - invitation.created_at,
        "link": address() + path,
        "signup": None if viewer else signup_url(path),
        "why_closed": template == "closed" and why_closed(invitation).message,
    } | about(host=invitation.host, terms=invitation.terms)
    return render(request, f"lobby/invitation/{template}.html", context, status=status)


@require_POST
def accept(request: HttpRequest, invitation_id: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("invitation", args=[invitation_id]))
    data = read_form(EntropyForm, request)
    try:
        match, _new = offers.accept(invitation_id=invitation_id, guest=player_of(request), **data)
    except Conflict as refused:  # the page says why, and offers another way to play
        return _page(request, invitation_id, refused.status)
    if came_too_late(data["entropy"], match):
        return already_seated(invitation_id)
    return redirect(match)


@require_POST
@login_required
def decline(request: HttpRequest, invitation_id: str) -> HttpResponse:
    try:
        offers.decline(invitation_id=invitation_id, player=player_of(request))
    except Conflict:
        return redirect("invitation", invitation_id)
    messages.success(request, _("The invitation is declined."))
    return redirect("lobby")


@require_POST
@login_required
def withdraw(request: HttpRequest, invitation_id: str) -> HttpResponse:
    try:
        offers.withdraw(invitation_id=invitation_id, player=player_of(request))
    except Conflict:  # if it was accepted this moment, its page leads to the table
        return redirect("invitation", invitation_id)
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("lobby")


@require_POST
@login_required
def meanwhile(request: HttpRequest, invitation_id: str) -> HttpResponse:
    player, data = player_of(request), read_form(PracticeForm, request)
    try:
        return go_on(play_while_waiting(invitation_id=invitation_id, player=player, **data))
    except Conflict:
        return redirect("invitation", invitation_id)
