"""Members who want matches, and whom they were given."""

from datetime import timedelta

from django.utils import timezone

from games.models import Match
from ginclub.accounts.models import Player
from lobby.pairing.models import Wish
from lobby.pairing.seating import pair_everyone
from lobby.pairing.wishes import keep_playing
from tests.harness.players import make_player
from tests.harness.work import copies


def wanting(matches, *names):
    players = [Player.objects.named(name) or make_player(name) for name in names]
    for player in players:
        keep_playing(player=player, matches=matches)
    return players


def tables():
    """Those of the running matches, each as its two names."""
    seats = Match.objects.running().values_list("host__name", "guest__name")
    return sorted(" ".join(sorted(names)) for names in seats)


def swept():
    pair_everyone()
    return tables()


def two_left_over():
    """Their match. Each has room for another, but not with the other."""
    [one, _other] = wanting(2, "left", "over")
    pair_everyone()
    return Match.objects.of(one).get()


def with_nothing_to_deal(size, *, like):
    """Members with pairing on: of each four, two play each other, one is away and one paused."""
    names = [f"{size}-{number}" for number in range(size)]
    players = Player.objects.bulk_create(Player(name=name, name_key=name) for name in names)
    states = [{}, {}, {"ready_at": timezone.now() + timedelta(days=9)}, {"paused": "timeout"}]
    Wish.objects.bulk_create(
        Wish(player=player, matches=1, **states[at % 4]) for at, player in enumerate(players)
    )
    pairs = zip(players[::4], players[1::4], strict=False)
    copies(like, ({"host_id": host.pk, "guest_id": guest.pk} for host, guest in pairs))
