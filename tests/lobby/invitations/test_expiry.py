from ginclub.state import presence
from lobby.models import Invitation
from lobby.tasks import expire_invitations, forget_invitations
from tests.harness.players import refusal
from tests.lobby.offers import listed, offer, sit, stamp, status


def test_a_daily_invitation_stands_for_fourteen_days(north, south, clock):
    table = offer(north, public=True)
    clock.run(days=14, seconds=-1)
    assert listed(south, "tables/") == [table.pk]
    clock.run(seconds=1)
    assert listed(south, "tables/") == []
    assert refusal(sit(south, table)) == (409, "expired")


def test_a_live_invitation_lapses_after_ten_minutes(north, south, clock):
    invitation = offer(north, pace="live")
    clock.run(minutes=10, seconds=-1)
    assert status(invitation, south) == "open"
    clock.run(seconds=1)
    assert refusal(sit(south, invitation)) == (409, "expired")


def test_a_live_invitation_lasts_while_its_host_waits_on_its_page(north, south, clock):
    invitation = offer(north, pace="live")
    page = presence.arrive(north.pk, [invitation.place])
    clock.run(hours=1)
    presence.stay(page)
    expire_invitations()
    assert status(invitation, south) == "open"

    presence.leave(page)
    clock.run(seconds=5)  # the page may only be reloading
    assert status(invitation, south) == "open"
    clock.run(seconds=6)
    assert status(invitation, south) == "expired"


def test_waiting_elsewhere_or_on_a_daily_invitation_prolongs_nothing(north, south, clock):
    live, daily = offer(north, pace="live"), offer(north)
    clock.run(days=14)
    presence.arrive(north.pk, [f"lobby:{north.pk}", daily.place])
    assert status(live, south) == status(daily, south) == "expired"


def test_the_sweep_makes_expiry_final_and_tells_the_lobby(north, south, clock):
    table = offer(north, pace="live", public=True)
    before = stamp(south)
    clock.run(minutes=11)
    expire_invitations()
    assert stamp(south) != before
    presence.arrive(north.pk, [table.place])
    assert status(table, south) == "expired"


def test_only_unanswered_invitations_are_forgotten(north, south, clock):
    offer(north)
    accepted = offer(north)
    sit(south, accepted)
    clock.run(days=45)
    recent = offer(north)
    expire_invitations()
    forget_invitations()
    assert set(Invitation.objects.all()) == {accepted, recent}
