"""The ways to start a match."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.models import ClubPlayer, Match
from games.rules.variants import Rules
from games.terms import Terms
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.accounts.membership.guests import guests_are_welcome, player_or_new_guest
from ginclub.accounts.models import Player
from ginclub.errors import ClubError, Malformed
from ginclub.web.pages import page_with_a_form
from lobby.invitations.labels import length_line, terms_sentence
from lobby.invitations.lengths import USUAL_TERMS
from lobby.invitations.matchmaking import find_partner
from lobby.invitations.offers import invite
from lobby.invitations.rematches import ask_for_rematch
from lobby.members.directory import Member, clubmates, recent_partners, search
from lobby.models import Invitation
from lobby.pages.forms import (
    ANYONE,
    TABLE,
    EntropyForm,
    NewMatchForm,
    Partner,
    PartnerForm,
    PlayNowForm,
    read_form,
)

FIRST_HAND = Terms(rules=Rules(target=1))
AT_HAND, FURTHER = 6, 24  # faces on the first screen, and behind “Someone else”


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
    """A GET draws the page for the choices in its query, which is how a script keeps it true."""
    player, is_sent = player_of(request), request.method == "POST"
    data = (request.POST if is_sent else request.GET).copy()
    if name := data.get("opponent"):
        data.setdefault("partner", f"@{name}")
    who, form = PartnerForm(data), NewMatchForm(data)
    has_partner, status = who.is_valid(), 400 if is_sent else 200
    partner = who.cleaned_data.get("partner")
    terms = form.terms(player, partner) if form.is_valid() else None
    if is_sent and has_partner and partner and terms:
        try:
            return go_on(_offer(player, partner, terms, who.cleaned_data["entropy"]))
        except ClubError as refused:
            who.add_error(None, refused.message)
            status = refused.status
    context = {
        "who": who,
        "errors": [error for errors in who.errors.values() for error in errors] if is_sent else [],
        "picked": f"@{partner.name}" if isinstance(partner, Player) else partner,
        "levels": list(ClubPlayer),
        "form": form,
        "sentence": terms and terms_sentence(terms, says_if_rated=has_partner),
        "length": terms and length_line(terms),
    } | _faces(player, partner, who.cleaned_data.get("name", ""))
    return render(request, "lobby/new_match.html", context, status=status)


def _faces(player: Player, partner: Partner | None, typed: str) -> dict[str, Any]:
    """Recent partners and a few more at hand; then the others, or those who are looked for."""
    chosen = [partner] if isinstance(partner, Player) else []
    likely = [*recent_partners(player), *clubmates(player, but=set(), most=AT_HAND + FURTHER)]
    if not typed:
        faces = _each_once(player, chosen, likely)
        return {"at_hand": faces[:AT_HAND], "found": faces[AT_HAND:][:FURTHER]}
    try:
        found = _each_once(player, chosen, search(player, typed))
    except Malformed:  # no name has such letters
        found = []
    return {"at_hand": _each_once(player, likely)[:AT_HAND], "found": found[:FURTHER]}


def _each_once(viewer: Player, *lists: Sequence[Player | Member]) -> list[Player | Member]:
    return list({one.id: one for one in chain(*lists) if one.id != viewer.pk}.values())


def _offer(player: Player, partner: Partner, terms: Terms, entropy: str) -> Invitation:
    if partner == ANYONE:
        return find_partner(player=player, terms=terms, entropy=entropy)
    return invite(
        host=player,
        terms=terms,
        opponent=partner if isinstance(partner, Player) else None,
        public=partner == TABLE,
        club_player=partner if isinstance(partner, ClubPlayer) else None,
        entropy=entropy,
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
