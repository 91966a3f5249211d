"""The club is bound to a match's secret before it hears a player's randomness."""

from hashlib import sha256

from games.models import Match
from tests.harness.matches import resign
from tests.harness.players import Api, pages
from tests.lobby.offers import offer, sit


def proof_of(match_id, player):
    resign(Match.objects.get(pk=match_id), player)
    return Api(player).get(f"matches/{match_id}/record/").json()["fair_deal"]


def test_the_guest_sees_the_commitment_that_the_record_opens(north, south):
    invitation = offer(north, entropy="the host's")
    commitment = Api(south).get(f"invitations/{invitation.pk}/").json()["commitment"]
    assert commitment in pages(south).get(invitation.get_absolute_url()).text

    proof = proof_of(sit(south, invitation, entropy=" гостя ").json()["id"], south)
    assert sha256(proof["secret"].encode()).hexdigest() == commitment
    assert proof["entropy"] == ["the host's", " гостя "]


def test_a_match_with_a_club_player_is_committed_to_ahead_of_time(north):
    api = Api(north)
    promised = api.get("me/").json()["next_commitment"]
    assert promised in pages(north).get("/play/").text

    made = api.post("invitations/", {"club_player": "novice", "entropy": "mine"}).json()
    proof = proof_of(made["match"], north)
    assert made["commitment"] == sha256(proof["secret"].encode()).hexdigest() == promised
    assert proof["entropy"] == ["mine", ""]
    assert api.get("me/").json()["next_commitment"] != promised


def test_a_refused_invitation_spends_no_secret(north):
    promised = north.next_commitment
    assert Api(north).post("invitations/", {"opponent": "north"}).status_code == 400
    assert Api(north).post("invitations/").json()["commitment"] == promised


def test_the_secret_and_the_hosts_randomness_stay_on_the_server(north, south):
    table = offer(north, public=True, entropy="the-hosts-randomness")
    on_pages = ["/", "/new/", table.get_absolute_url()]
    in_the_api = ["tables/", "invitations/", f"invitations/{table.pk}/"]
    for player in (north, south):
        answers = [*map(pages(player).get, on_pages), *map(Api(player).get, in_the_api)]
        for answer in answers:
            assert answer.status_code == 200
            assert table.secret not in answer.text
            assert table.entropy not in answer.text


def test_a_form_whose_randomness_came_too_late_does_not_lead_straight_to_the_table(north, south):
    """Or a second browser would look for its own randomness in the proof, and cry foul."""

    def leads_to_the_table(path, entropy):
        page = pages(south).post(path, {"entropy": entropy}, follow=True)
        assert "data-go-at-once" not in page.text
        at_the_table = page.redirect_chain[-1][0].startswith("/matches/")
        assert at_the_table != ("You had already sat down" in page.text)
        return at_the_table

    tries = ("phone", "phone", "laptop")
    accept = f"{offer(north).get_absolute_url()}accept/"
    assert [leads_to_the_table(accept, entropy) for entropy in tries] == [True, True, False]

    rematch = f"{resign(Match.objects.get(), north).get_absolute_url()}rematch/"
    pages(north).post(rematch)
    assert [leads_to_the_table(rematch, entropy) for entropy in tries] == [True, True, False]
