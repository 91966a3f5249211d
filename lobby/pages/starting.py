"""The ways to start a match."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.clock.extensions import MOST_RECONNECTS, RECONNECT_WAIT
from games.models import ClubPlayer, Match
from games.play.moves import limit_for
from games.rules.variants import Rules
from games.terms import Pace, Terms
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.accounts.membership.guests import guests_are_welcome, player_or_new_guest
from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Malformed
from ginclub.web.pages import page_with_a_form
from lobby.invitations.labels import length_label
from lobby.invitations.lengths import USUAL_TERMS, USUAL_TURNS, usual_days
from lobby.invitations.matchmaking import find_partner
from lobby.invitations.offers import invite
from lobby.invitations.rematches import ask_for_rematch
from lobby.members.directory import Member, suggestions
from lobby.models import Invitation
from lobby.pages.forms import USUAL_LENGTHS, EntropyForm, NewMatchForm, PlayNowForm, read_form

FIRST_HAND = Terms(rules=Rules(target=1))


def go_on(invitation: Invitation) -> HttpResponse:
    """To the table if there is one, and otherwise to wait."""
    return redirect(invitation.match or invitation)


def came_too_late(entropy: str, match: Match | None) -> bool:
    """Whether the player had already sat down, with other randomness, when this form came."""
    return bool(entropy) and match is not None and entropy not in match.entropy


def already_seated(invitation_id: str) -> HttpResponse:
    """Not to the table: a browser that lands there expects its randomness in the proof."""
    return redirect(reverse("invitation", args=[invitation_id], query={"seated": "already"}))


@page_with_a_form
@login_required
def new_match(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("opponent")
    initial = {"level": ClubPlayer.REGULAR} | (
        {"partner": "name", "opponent": name} if name else {}
    )
    form = NewMatchForm(request.POST if request.method == "POST" else None, initial=initial)
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            return go_on(_offer(player_of(request), form))
        except ClubError as refused:
            form.add_error(None, refused.message)
            status = refused.status
    context = {
        "form": form,
        "lengths": [(str(t), length_label(t), turns) for t, turns in USUAL_LENGTHS.items()],
        "hands": [(str(hands), _estimates(hands)) for hands in USUAL_TURNS[100]],
        "suggestions": _suggestions(player_of(request), form),
        "daily_limit": limit_for(Pace.DAILY),
        "live_limit": limit_for(Pace.LIVE),
        "reconnect_wait": RECONNECT_WAIT,
        "most_reconnects": MOST_RECONNECTS,
    }
    return render(request, "lobby/new_match.html", context, status=status)


def _estimates(hands: int) -> list[tuple[int, int, int]]:
    """For each length that may have several hands: its target, usual turns and usual days."""
    lengths = [(target, turns[hands]) for target, turns in USUAL_TURNS.items() if len(turns) > 1]
    return [(target, turns, usual_days(turns)) for target, turns in lengths]


def _suggestions(player: Player, form: NewMatchForm) -> list[Member]:
    try:
        return suggestions(player, form["opponent"].value() or "")
    except Malformed:  # the field says why
        return []


def _offer(player: Player, form: NewMatchForm) -> Invitation:
    data = form.cleaned_data
    if data["partner"] == "anyone":
        return find_partner(player=player, terms=form.terms(), entropy=data["entropy"])
    return invite(
        host=player,
        terms=form.terms(),
        opponent=data["opponent"],
        public=data["partner"] == "table",
        club_player=data["level"] if data["partner"] == "program" else None,
        entropy=data["entropy"],
    )


@open_to_guests
@page_with_a_form
def play(request: HttpRequest) -> HttpResponse:
    """A club player at once. A visitor becomes a guest, and is dealt a single hand."""
    visitor = not request.user.is_authenticated
    # Only a signed-in player is offered a level, so this one's session has ended.
    if visitor and ("level" in request.POST or not guests_are_welcome()):
        return redirect_to_login(request.path)
    if request.method != "POST":
        return render(request, "lobby/play.html")
    data = read_form(PlayNowForm, request)
    practice = invite(
        host=player_or_new_guest(request),
        terms=FIRST_HAND if visitor else Terms(rules=Rules(target=data["length"])),
        club_player=ClubPlayer.NOVICE if visitor else data["level"],
        entropy=data["entropy"],
    )
    return go_on(practice)


@require_POST
@login_required
def find(request: HttpRequest) -> HttpResponse:
    player, data = player_of(request), read_form(EntropyForm, request)
    return go_on(find_partner(player=player, terms=USUAL_TERMS, flexible=True, **data))


@open_to_guests
@require_POST
@login_required
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    data = read_form(EntropyForm, request)
    offer = ask_for_rematch(match_id=match_id, player=player_of(request), **data)
    return already_seated(offer.pk) if came_too_late(data["entropy"], offer.match) else go_on(offer)
