import json
import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import ClubPlayer
from games.rules.score import Line
from games.rules.showdown import Result
from ginclub.accounts.membership.changes import delete_account
from lobby.ratings.graph import LATEST
from lobby.ratings.models import RatingChange
from lobby.statistics.counting import count_hand
from lobby.statistics.models import Scorecard
from tests.harness.club import Club, Member
from tests.harness.matches import new_match, play_out, play_turn, resign
from tests.harness.players import Api, exported, make_player, pages
from tests.harness.work import copies, work_of
from tests.promises import RELEASES

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    ("line", "winner", "loser"),
    [
        (Line(Result.KNOCK, 0, 4, (8, 12)), {"knocks": 1, "knock_deadwood": 8}, {}),
        (Line(Result.GIN, 0, 37, (0, 12)), {"gins": 1}, {}),
        (Line(Result.BIG_GIN, 0, 43, (0, 12)), {"gins": 1}, {}),
        (
            Line(Result.UNDERCUT, 0, 26, (7, 8)),
            {"undercuts_made": 1},
            {"undercuts_suffered": 1, "knocks": 1, "knock_deadwood": 8},
        ),
    ],
)
def test_what_a_hand_adds(line, winner, loser):
    assert +count_hand(line, 0) == {"hands": 1, "hands_won": 1, "points": line.points} | winner
    assert +count_hand(line, 1) == {"hands": 1} | loser
    assert not count_hand(Line(Result.VOID), 0)


def statistics(viewer, name):
    return Api(viewer).get(f"players/{name}/").json()["statistics"]


def test_a_hand_counts_as_it_ends_and_the_page_agrees_with_the_api(north, south):
    match = new_match(north, south, hands_at_once=5)
    while not match.position.sheet.lines:
        match = play_turn(match)
    assert statistics(south, "north")["player"]["hands"] == len(match.position.sheet.lines)

    match = play_out(match)
    hands = [h for h in Api(north).get(f"matches/{match.pk}/").json()["hands"] if h["deadwood"]]
    won = [hand["points"] for hand in hands if hand["winner"] == 0]
    seen = statistics(south, "north")
    assert (seen["player"]["hands"], seen["player"]["hands_won"]) == (len(hands), len(won))
    assert seen["player"]["points_a_hand"] == sum(won) / len(hands)
    assert seen["club"]["points_a_hand"] == sum(h["points"] for h in hands) / len(hands) / 2
    assert seen["against_you"] == {"played": 1, "won": 1 - match.winner, "lost": match.winner}
    page = pages(south).get("/players/north/").text
    assert f"<b>{len(won) / len(hands):.0%}</b>" in page
    assert f"<b>{sum(won) / len(hands):.1f}</b>" in page


def test_only_the_player_sees_their_matches_against_club_players(north, south):
    resign(new_match(north, ClubPlayer.REGULAR), north)
    own = statistics(north, "north")
    assert [row["played"] for row in own["against_club_players"]] == [0, 1, 0]
    assert own == exported(north)["statistics"]
    assert statistics(south, "north")["against_club_players"] is None
    assert "Against the club players" in pages(north).get("/players/north/").text
    assert "Against the club players" not in pages(south).get("/players/north/").text
    assert not Scorecard.objects.exists()


def test_a_leaver_changes_nobody_elses_figures_and_audit_finds_a_wrong_total(north, south):
    east = make_player("east")
    for guest in (south, east):
        play_out(new_match(north, guest, target=1))
    before = statistics(east, "north")
    delete_account(player=south, typed_name="south")
    assert statistics(east, "north") == before
    call_command("audit", stdout=StringIO())

    Scorecard.objects.filter(player=north).update(gins=7)
    with pytest.raises(CommandError):
        call_command("audit", stdout=(out := StringIO()))
    assert f"Statistics (player_id {north.pk}) differ" in out.getvalue()
    call_command("recount", stdout=StringIO())
    assert statistics(east, "north") == before


def test_a_profile_costs_the_same_with_5000_matches_as_with_100(north, south):
    match, browser = resign(new_match(north, south, rated=True), south), pages(south)
    change = RatingChange.objects.values().get(seat=0) | {"id": None}

    def work_with(more):
        added = copies(match, [{}] * more)
        RatingChange.objects.bulk_create(RatingChange(**change | {"match_id": m.pk}) for m in added)
        return work_of(lambda: browser.get("/players/north/"))

    few = work_with(LATEST)  # as many as the graph shows
    assert work_with(5000 - LATEST) <= few * 1.1


@pytest.mark.once
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.slow
def test_an_upgrade_counts_the_hands_that_a_release_stored(release, tmp_path):
    left = json.loads((release / "club.json").read_text())
    hands = left["match"]["hands"]
    shutil.unpack_archive(release / "data.zip", tmp_path / "data")
    with Club(tmp_path) as club:
        for seat, member in enumerate(Member(club.url, **one) for one in left["members"]):
            figures = member.get(f"players/{member.name}/").json()["statistics"]["player"]
            points = sum(hand["points"] for hand in hands if hand["winner"] == seat)
            assert (figures["hands"], figures["points_a_hand"]) == (len(hands), points / len(hands))
