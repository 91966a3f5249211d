"""The list of members. Nothing in it, its order included, tells when anyone last came."""

import re
import unicodedata
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.lookups import IsNull

from games.models import Match
from ginclub.accounts import names
from ginclub.accounts.models import Player
from ginclub.text.cleaning import clean_words
from lobby.models import Block

LONGEST_SEARCH = 200
RECENT_MATCHES = 50  # among which a player's recent partners are looked for
_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode puts elsewhere than their alphabets do. A ѣ, past я, means "just after".
_PLACES = str.maketrans(
    {"і": "иѣ1", "ї": "иѣ2", "й": "иѣ3", "ґ": "гѣ", "є": "еѣ", "ў": "уѣ"}
    | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"}
)


class Member(NamedTuple):
    id: int
    name: str
    face: str = ""
    is_program: bool = False


def is_listed_for(viewer: Player, path: str = "") -> Q:
    """Of the player at `path`. Those who block the viewer stay listed: their going would tell."""
    listed = {"is_listed": True, "is_active": True, "is_guest": False, "banned_at": None}
    blocked = Block.objects.filter(player=viewer).values("other")
    is_listed = Q(**{path + column: value for column, value in listed.items()})
    return is_listed & ~Q(**{f"{path}pk__in": blocked})


def _listed(viewer: Player) -> QuerySet[Player]:
    return Player.objects.filter(is_listed_for(viewer))


def has_no_match(matches: QuerySet[Match], player: str = "pk") -> Q:
    """For a query whose column `player` names one: they sit in none of these matches."""
    return Q(*(~Exists(matches.filter(**{seat: OuterRef(player)})) for seat in ("host", "guest")))


def _members(players: QuerySet[Player]) -> list[Member]:
    return list(map(Member._make, players.values_list(*Member._fields)))


def _partner_ranks(viewer: Player) -> dict[int, int]:
    """0 for the latest partner, and so on."""
    lately = Match.objects.of(viewer).filter(club_player="").order_by("-started_at")
    seats = lately.values_list("host", "guest")[:RECENT_MATCHES]
    partners = dict.fromkeys(guest if host == viewer.pk else host for host, guest in seats)
    return {partner: rank for rank, partner in enumerate(filter(None, partners))}


def search(viewer: Player, typed: str = "") -> list[Member]:
    """Everyone in alphabetical order, or those whose name holds what was typed.

    Of those, recent partners come first, and then the names that begin with it.
    """
    key = names.key_of(clean_words(typed, most=LONGEST_SEARCH, required=False).removeprefix("@"))
    found = in_order(_listed(viewer).filter(names.holding(key)))
    if key:
        ranks = _partner_ranks(viewer)
        found.sort(key=lambda one: not names.key_of(one.name).startswith(key))
        found.sort(key=lambda one: ranks.get(one.id, len(ranks)))
    return found


def in_order(players: QuerySet[Player]) -> list[Member]:
    """Sorted here: the databases' own orders differ, and SQLite's knows only ASCII."""
    return sorted(_members(players), key=lambda member: alphabetical(member.name))


def alphabetical(name: str) -> str:
    """É stands with E and Ё with Е, in any letter case. No two names have the same key."""
    letters = unicodedata.normalize("NFD", name.casefold().translate(_PLACES))
    return f"{_ACCENTS.sub('', letters)}\t{name}"


def recent_partners(viewer: Player) -> list[Member]:
    """The latest first."""
    ranks = _partner_ranks(viewer)
    return sorted(_members(_listed(viewer).filter(pk__in=ranks)), key=lambda one: ranks[one.id])


def clubmates(viewer: Player, *, but: set[int], most: int = 5) -> list[Member]:
    """A few for a newcomer to invite: the latest to join, who are likeliest to lack a partner.

    Whoever has only typed in an address comes last, as a spammer is always among the latest.
    Before them come those who were added from a list and have not yet been in.
    """
    others = _listed(viewer).filter(is_program=False).exclude(pk__in={viewer.pk, *but})
    unproved = EmailAddress.objects.filter(user=OuterRef("pk"), primary=True, verified=False)
    return _members(
        others.order_by(Exists(unproved), IsNull(F("last_login"), True), "-joined_at", "-pk")[:most]
    )
