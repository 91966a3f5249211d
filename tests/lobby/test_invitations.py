from tests.harness.matches import sit_down
from tests.harness.players import Api


def test_two_players_sit_down_by_a_link(north, south):
    match = sit_down(Api(north), Api(south))
    assert [player["name"] for player in match["players"]] == ["north", "south"]
    assert Api(north).post("invitations/", {"club_player": "novice"}).json()["match"]
    assert Api(north).post("invitations/", {"opponent": "SOUTH"}).status_code == 201
    assert len(Api(south).get("invitations/").json()["results"]) == 1
