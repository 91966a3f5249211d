"""An invitation's own page, as its host, its guest and a visitor see it."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.models import ClubPlayer
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from ginclub.accounts.signin.by_name import SignUpByName, count_attempt, welcome
from ginclub.accounts.signin.policy import may_sign_up
from ginclub.errors import Conflict, NotFound
from ginclub.state.identity import address
from ginclub.web.slots import about
from lobby.afterword.authority import authority_of
from lobby.invitations import offers
from lobby.invitations.labels import declined_line, length_line, terms_sentence
from lobby.invitations.lookup import ForAnother, find_invitation, why_closed
from lobby.invitations.matchmaking import play_while_waiting
from lobby.invitations.view import view_of
from lobby.models import Invitation, State
from lobby.pages.forms import EntropyForm, PracticeForm, read_form
from lobby.pages.starting import already_seated, came_too_late, go_on
from lobby.statistics.scorecards import scorecards_of


@require_safe
def show(request: HttpRequest, invitation_id: str) -> HttpResponse:
    return _page(request, invitation_id)


def _page(
    request: HttpRequest, invitation_id: str, status: int = 200, form: SignUpByName | None = None
) -> HttpResponse:
    viewer = player_of(request) if request.user.is_authenticated else None
    if viewer is None and Invitation.objects.filter(pk=invitation_id).exclude(opponent=None):
        return redirect_to_login(request.path)  # it names its guest, who has come from a mail
    try:
        invitation = find_invitation(invitation_id, viewer)
    except NotFound as missing:
        why = {"why": missing.message, "for_another": isinstance(missing, ForAnother)}
        why["path"] = reverse("invitation", args=[invitation_id])
        return render(request, "lobby/invitation/missing.html", why, status=missing.status)
    shown, match = view_of(invitation), invitation.match
    if viewer and match and viewer.pk in (match.host_id, match.guest_id):
        template = "accepted"
    elif invitation.state != State.OPEN:
        template = "closed"
    else:
        template = "host" if viewer == invitation.host else "guest"
    lets_in = may_sign_up(shown.path)
    context = {
        "invitation": shown,
        "host": invitation.host,
        "opponent": invitation.opponent,
        "record": viewer and template == "guest" and _record_of(invitation.host),
        "sentence": terms_sentence(shown.terms),
        "length": length_line(shown.terms),
        "levels": list(ClubPlayer),
        "link": address() + shown.path,
        "lets_in": lets_in,
        "form": not viewer and lets_in and (form or SignUpByName()),
        "why": template == "closed" and _why_closed(invitation, viewer),
    } | about(host=invitation.host, terms=shown.terms)
    return render(request, f"lobby/invitation/{template}.html", context, status=status)


def _record_of(host: Player) -> dict[str, int | None]:
    percent = scorecards_of([host.pk])[host.pk].percent_in_time
    return {"authority": authority_of(host), "percent_in_time": percent}


def _why_closed(invitation: Invitation, viewer: Player | None) -> str:
    if invitation.state == State.DECLINED and viewer == invitation.host:
        return declined_line(view_of(invitation))
    return why_closed(invitation).message


@require_POST
def accept(request: HttpRequest, invitation_id: str) -> HttpResponse:
    is_visitor = not request.user.is_authenticated
    if is_visitor and "username" not in request.POST:  # a member, whose session has ended
        return redirect_to_login(reverse("invitation", args=[invitation_id]))
    data = read_form(EntropyForm, request)
    try:
        if is_visitor:
            return _sign_up_and_sit_down(request, invitation_id, **data)
        match, _new = offers.accept(invitation_id=invitation_id, guest=player_of(request), **data)
    except (Conflict, NotFound) as refused:  # the page says why, and offers another way to play
        return _page(request, invitation_id, refused.status)
    if came_too_late(data["entropy"], match):
        return already_seated(invitation_id)
    return redirect(match)


def _sign_up_and_sit_down(request: HttpRequest, invitation_id: str, entropy: str) -> HttpResponse:
    invitation = find_invitation(invitation_id, None)
    if invitation.state != State.OPEN:
        raise why_closed(invitation)
    if not may_sign_up(invitation.get_absolute_url()):
        return _page(request, invitation_id, 403)
    count_attempt(request)
    form, match = SignUpByName(request.POST), None
    if not form.is_valid():
        return _page(request, invitation_id, 400, form)
    try:
        with transaction.atomic():  # whoever comes too late is left with no account
            player = form.save()
            if may_play(player):  # or the page will ask them to confirm their address first
                match, _new = offers.accept(
                    invitation_id=invitation_id, guest=player, entropy=entropy
                )
    except IntegrityError:  # someone took the name since the form was checked
        form.refuse_the_name()
        return _page(request, invitation_id, 400, form)
    welcome(request, player)
    return redirect(match or invitation)


@require_POST
@login_required
def decline(request: HttpRequest, invitation_id: str) -> HttpResponse:
    return _close(request, invitation_id, offers.decline, _("The invitation is declined."))


@require_POST
@login_required
def withdraw(request: HttpRequest, invitation_id: str) -> HttpResponse:
    return _close(request, invitation_id, offers.withdraw, _("The invitation is withdrawn."))


def _close(request: HttpRequest, invitation_id: str, action: Callable, done: str) -> HttpResponse:
    try:
        action(invitation_id=invitation_id, player=player_of(request))
    except NotFound as missing:
        return _page(request, invitation_id, missing.status)
    except Conflict:  # if it was accepted this moment, its page leads to the table
        return redirect("invitation", invitation_id)
    messages.success(request, done)
    return redirect("lobby")


@require_POST
@login_required
def meanwhile(request: HttpRequest, invitation_id: str) -> HttpResponse:
    player, data = player_of(request), read_form(PracticeForm, request)
    try:
        return go_on(play_while_waiting(invitation_id=invitation_id, player=player, **data))
    except NotFound as missing:
        return _page(request, invitation_id, missing.status)
    except Conflict:
        return redirect("invitation", invitation_id)
