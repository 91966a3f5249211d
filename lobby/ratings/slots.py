from typing import Any

from django.http import HttpRequest

from games.models import Match
from games.terms import Terms
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.web.slots import part
from lobby.members.profile_keys import profile_key
from lobby.ratings.api import RatingSerializer
from lobby.ratings.changes import Unrated
from lobby.ratings.graph import graph_of
from lobby.ratings.lookup import changes_in, club_table, rating_of
from lobby.ratings.models import Rating

LEADERS = 5


@profile_key("rating", RatingSerializer())
def rating(player: Player, viewer: Player) -> Rating:
    return rating_of(player)


@part("profile.body", "ratings/_profile.html", order=20)
def profile(request: HttpRequest, player: Player) -> dict[str, Any] | None:
    if player.is_program or not player_of(request).sees_ratings:
        return None
    found = rating_of(player)
    return {"rating": found, "graph": graph_of(found)}


@part("club.side", "ratings/_club.html", order=10)
def leaders(request: HttpRequest) -> dict[str, Any] | None:
    if not player_of(request).sees_ratings:
        return None
    return {"rows": list(enumerate(club_table()[:LEADERS], 1))}


@part("invitation.host", "ratings/_host.html")
def hosts_rating(request: HttpRequest, host: Player, terms: Terms) -> dict[str, Any] | None:
    return {"rating": rating_of(host)} if terms.rated and player_of(request).sees_ratings else None


@part("match.summary", "ratings/_change.html", order=15)
def change(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    player = player_of(request)
    if not (player.sees_ratings and (changes := changes_in(match))):
        return None
    seat = match.seat_of(player)
    return {"own": changes[seat], "theirs": changes[1 - seat]}


@part("match.foot", "ratings/_unrated.html", order=5)
def why_unrated(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    return {"why": Unrated(match.unrated_because).label} if match.unrated_because else None
