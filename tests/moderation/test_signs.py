"""What the pages tell a moderator, and what they keep from a sign-in by an admin's help."""

from django.utils import timezone

from lobby.afterword.kudos import give_kudos
from tests.harness.players import Api, make_player, pages
from tests.harness.words import finished, page_text
from tests.moderation.complaints import complain, sanctioned

NO_ALERTS = "No mail tells you of complaints"


def test_a_ban_shows_on_the_profile_to_moderators_and_nobody_is_offered_to_invite(
    match, north, south, admin, moderator
):
    assert "Invite to a match" in pages(north).get("/players/south/").text
    sanctioned(match, admin, "ban")
    for viewer, kinds in ((moderator, ["ban"]), (north, None)):
        page = pages(viewer).get("/players/south/").text
        assert ("This player is banned" in page, "Invite to a match" in page) == (
            bool(kinds),
            False,
        )
        assert Api(viewer).get("players/south/").json()["sanctions"] == kinds


def test_an_admin_whom_no_mail_reaches_is_told_so(moderator):
    first, member = make_player("first", is_admin=True, confirmed=False), make_player("m", email="")
    for path in ("/", "/desk/"):
        assert NO_ALERTS in pages(first).get(path).text
        assert NO_ALERTS not in pages(moderator).get(path).text
    assert NO_ALERTS not in pages(member).get("/").text


def test_a_helped_sign_in_sees_the_same_with_and_without_a_complaint(clock, north, south):
    match = finished(north, south)
    give_kudos(match=match, giver=south, text="Lucky, as ever")
    Api(north).post(f"matches/{match.pk}/kudos/seen/")
    north.helped_at = timezone.now()
    north.save()
    helped = pages(north)
    paths = ["/", "/complaints/", match.get_absolute_url(), f"/matches/{match.pk}/complain/"]
    paths += [f"/api/v1/{path}/" for path in ("complaints", f"matches/{match.pk}/kudos")]
    before = [page_text(helped.get(path)) for path in paths]
    clock.run(seconds=-1)  # so that it was filed before the help
    complain(match)
    clock.run(seconds=1)
    assert Api(north).get(f"matches/{match.pk}/kudos/").json()["results"][0]["hidden"]
    assert [page_text(helped.get(path)) for path in paths] == before
