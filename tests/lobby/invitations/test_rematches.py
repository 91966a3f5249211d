from games.models import ClubPlayer, Match
from tests.harness.matches import new_match, resign
from tests.harness.players import Api, make_player, pages, refusal


def test_one_tap_offers_a_rematch_and_one_accepts_it(north, south):
    match = resign(new_match(north, south, on_timeout="forfeit", target=50), north)
    rematch, tally = f"/matches/{match.pk}/rematch/", f"/matches/{match.pk}/tally/"
    assert rematch in pages(south).get(match.get_absolute_url()).text
    assert pages(south).post(rematch).url == pages(south).post(rematch).url
    assert "You have offered a rematch" in pages(south).get(tally).text
    assert "south offers a rematch" in pages(north).get(tally).text

    table = pages(north).post(rematch).url
    second = Match.objects.running().get()
    assert table == second.get_absolute_url() == pages(south).post(rematch).url
    assert (second.host, second.on_timeout, second.rules) == (south, "forfeit", match.rules)


def test_a_club_player_takes_a_rematch_at_once(north):
    match = resign(new_match(north, ClubPlayer.EXPERT), north)
    again = Api(north).post(f"matches/{match.pk}/rematch/").json()["match"]
    assert Match.objects.running().get(club_player="expert").pk == again


def test_a_declined_rematch_can_be_offered_again(north, south):
    path = f"matches/{resign(new_match(north, south), north).pk}/rematch/"
    first = Api(north).post(path).json()["id"]
    Api(south).post(f"invitations/{first}/decline/")
    assert Api(north).get(path).json()["invitation"] is None
    assert Api(north).post(path).json()["id"] != first


def test_a_rematch_needs_a_finished_match_of_ones_own_and_its_opponent(north, south):
    match = new_match(north, south)
    path = f"matches/{match.pk}/rematch/"
    assert refusal(Api(north).post(path)) == (409, "match_not_over")
    resign(match, south)
    assert Api(make_player("east")).post(path).status_code == 404
    south.delete()
    assert refusal(Api(north).post(path)) == (409, "opponent_left")


def test_the_tally_counts_this_pairs_wins_from_either_seat(north, south):
    resign(new_match(north, south), south)
    resign(new_match(north, south), north)
    resign(new_match(north, make_player("east")), north)
    resign(new_match(north, ClubPlayer.NOVICE), north)
    new_match(north, south)
    last = resign(new_match(south, north), south)
    assert Api(north).get(f"matches/{last.pk}/rematch/").json()["tally"] == [1, 2]
    assert "you <b>2</b>, south <b>1</b>" in pages(north).get(last.get_absolute_url()).text
