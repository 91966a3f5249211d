"""A small club in mid-season, for the tests of its screens and for the README's picture."""

from django.db import transaction

from games.coach.models import Review
from games.models import ClubPlayer
from games.play.notebook import mark_seen
from games.terms import Terms
from lobby.afterword.kudos import give_kudos
from lobby.championships.actions.founding import found_championship
from lobby.invitations.lengths import USUAL_TERMS
from lobby.invitations.offers import invite
from lobby.organiser.announcements import announce
from lobby.ratings.models import Rating
from tests.harness.club import Member
from tests.harness.matches import new_match, play_out, play_turn
from tests.harness.players import make_player, pages

FACES = {
    "Вера": "queen-rose",
    "Miriam": "",
    "Tom": "jack-olive",
    "Константин Константинопольский": "king-blue",
    "Oleg Petrov": "",
    "Grace": "queen-teal",
    "Борис": "king-amber",
    "Sam": "",
}


def furnish():
    """Anna has 8 running matches, 5 of them on her turn, 5 past ones, and much else to read."""
    anna = make_player("Anna", face="queen-red", is_admin=True)
    others = [make_player(name, email="", face=face) for name, face in FACES.items()]
    for number, other in enumerate(others[:5]):
        ended = play_out(new_match(anna, other, secret=f"{number}c" * 32, rated=True))
    mark_seen(match=ended, player=anna, hands=len(ended.position.sheet.lines))
    give_kudos(match=ended, giver=other, text="Well played!")
    for number, other in enumerate([*others[:7], ClubPlayer.EXPERT]):
        several = {"hands_at_once": 5} if number % 2 == 0 else {}
        match = new_match(anna, other, secret=f"{number}a" * 32, **several)
        turns, seat = (0, 0) if number == 7 else (14, int(number > 3))
        while turns > 0 or (match.turn != seat and number < 7):
            match, turns = play_turn(match), turns - 1
        mark_seen(match=match, player=anna, hands=len(match.position.sheet.lines))
    invite(host=others[7], terms=USUAL_TERMS, opponent=anna)
    invite(host=others[5], terms=USUAL_TERMS, public=True)
    invite(host=anna, terms=Terms())
    found_championship(admin=anna, name="Winter Cup")
    Rating.objects.update(uncertainty=60)  # as if each had played ten more
    announce(admin=anna, text="We meet on Friday at seven, in the library. Bring a friend!")
    Review.objects.all().delete()  # or the coach would be busy for as long as the club is open
    players = (anna, make_player("Nina"))
    return {one.name: pages(one).cookies["sessionid"].value for one in players}, ended


def furnished(club):
    """Anna, Nina who has just joined, and the address of a match that has ended."""
    sessions, ended = club.inside(transaction.atomic(furnish))
    anna, nina = (Member(club.url, name, "", "", key) for name, key in sessions.items())
    return anna, nina, ended.get_absolute_url()
