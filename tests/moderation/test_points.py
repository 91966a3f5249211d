"""Each side is told what became of its Authority, and nothing where there was none to lose."""

import pytest

from lobby.afterword.models import Kudos
from tests.harness.players import Api, pages
from tests.moderation.complaints import appeal, complain, decide, hear


@pytest.mark.parametrize("sanction", [None, "warning"])
@pytest.mark.parametrize("had_points", [True, False])
def test_a_revoked_afterword(match, north, south, moderator, admin, mail, had_points, sanction):
    Kudos.objects.update(carries_points=had_points)
    complaint = complain(match)
    assert (
        "revokes the points" in pages(moderator).get(complaint.get_absolute_url()).text
    ) == had_points
    decided = decide(complaint, moderator, sanction=sanction)
    mailed = {letter.to[0]: letter.body for letter in mail()}
    for player, loss in ((north, "2 Authority"), (south, "1 Authority")):
        assert (loss in mailed.get(player.email, "")) == had_points
        assert (loss in pages(player).get("/complaints/").text) == had_points
    assert (south.email in mailed) == bool(had_points or sanction)
    assert Api(north).get("complaints/").json()["results"][0]["authority_lost"] == 2 * had_points
    if sanction:
        assert Api(south).get("sanctions/").json()["results"][0]["authority_lost"] == had_points
        hear(appeal(decided.sanction), admin)
        assert ("Authority is back" in mail()[-1].body) == had_points
        assert "2 Authority" not in pages(north).get("/complaints/").text
