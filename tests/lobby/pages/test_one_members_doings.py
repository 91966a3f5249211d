"""Nothing that one member piles up makes work for another's lobby, or hides anyone from it."""

import pytest

from games.models import ClubPlayer
from lobby.afterword.authority import authority_of
from lobby.afterword.exchange import words_waiting
from lobby.afterword.kudos import give_kudos
from lobby.afterword.models import Kudos
from lobby.invitations import board
from lobby.invitations.offers import decline
from lobby.live import lobby_stamps
from lobby.models import Invitation
from tests.harness.matches import new_match, play_turn, resign
from tests.harness.players import Api, make_player, pages
from tests.harness.work import copies, work_of
from tests.lobby.offers import ban, offer, rows, stamp

PILES = {
    "tables": lambda host, other: offer(host, public=True),
    "invitations": lambda host, other: offer(host, opponent=other),
    "links": lambda host, other: offer(host),
    "practice": lambda host, other: new_match(host, ClubPlayer.NOVICE),
    "matches": lambda host, other: new_match(host, make_player("accomplice")),
}


def does_not_grow(pile_up, action):
    pile_up(500)
    before = work_of(action)
    pile_up(1500)
    return work_of(action) <= before * 1.25


@pytest.mark.both_databases
@pytest.mark.parametrize("pile", [*PILES, "a banned host's tables"])
def test_a_pile_makes_no_work_for_anothers_lobby(north, south, pile):
    offer(south, public=True)
    new_match(north, south)
    row, browser = PILES.get(pile, PILES["tables"])(south, north), pages(north)
    if pile not in PILES:
        ban(south)
    assert does_not_grow(lambda count: copies(row, [{}] * count), lambda: browser.get("/"))


@pytest.mark.parametrize("pile", ["tables", "invitations", "links"])
def test_nor_for_the_watcher_that_all_open_lobbies_share(north, south, pile):
    row, both = PILES[pile](south, north), [str(north.pk), str(south.pk)]
    assert does_not_grow(lambda count: copies(row, [{}] * count), lambda: lobby_stamps(both))


def test_words_without_points_are_not_walked_through(north, south):
    match = resign(play_turn(play_turn(new_match(north, south))), south)
    give_kudos(match=match, giver=south, text="Thanks")

    def pile_up(count):
        words = {"giver": south, "receiver": north, "carries_points": False}
        Kudos.objects.bulk_create(Kudos(match=one, **words) for one in copies(match, [{}] * count))

    assert does_not_grow(pile_up, lambda: (authority_of(south), words_waiting(north)))


def test_skipping_from_host_to_host_misses_nobody(north, clock, monkeypatch):
    made = {"invited": [], "tables": []}
    for number, count in enumerate([1, 2, 9, 4, 1, 3, 5, 1]):
        host = make_player(f"host{number}")
        for name, guest in (("tables", {"public": True}), ("invited", {"opponent": north})):
            made[name].append([])
            for _ in range(count):
                made[name][-1].append(offer(host, **guest).pk)
                clock.run(seconds=1)
    sent = offer(north, opponent=host)
    decline(invitation_id=sent.pk, player=host)

    def links_to_more():
        both = (pages(north).get(f"/lobby/{name}/").text for name in made)
        return "".join(both).count('class="more small"')

    whole, more = rows(north), links_to_more()
    assert whole == [
        *(one[0] for one in made["invited"]),
        sent.pk,
        *(one[0] for one in made["tables"]),
    ]
    monkeypatch.setattr(board, "BATCH", 4)
    monkeypatch.setattr(board, "ENOUGH", 2)
    assert rows(north) == whole
    assert links_to_more() == more == 10
    assert rows(north, "/lobby/tables/?host=host2") == made["tables"][2]
    assert f'data-stamp="{stamp(north)}"' in pages(north).get("/").text


def test_a_host_reaches_all_of_their_own(north):
    copies(offer(north), [{}] * 149)
    reached = [one for page in (1, 2, 3) for one in rows(north, f"/lobby/sent/?page={page}")]
    assert sorted(reached) == sorted(Invitation.objects.values_list("pk", flat=True))


@pytest.mark.both_databases
def test_a_seeker_finds_the_one_table_that_fits_among_a_hosts_many(north, south, clock):
    copies(offer(south, public=True, rules={"double_spades": True}), [{}] * 300)
    clock.run(seconds=1)
    fitting = offer(south, public=True)
    Invitation.objects.filter(pk=fitting.pk).update(rules={"target": 100})  # the rest are usual
    assert Api(north).post("tables/find/").json()["id"] == fitting.pk
