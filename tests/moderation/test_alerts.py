import pytest

from moderation import alerts
from moderation.alerts import raise_due_alerts
from moderation.cases.queue import overdue_complaints
from moderation.models import Complaint
from tests.harness.matches import sit_down
from tests.harness.players import Api, make_player, pages
from tests.harness.programs import Smtp, eventually
from tests.moderation.complaints import appeal, complain, decide, hear, sanctioned, subjects

FILED, HALFWAY, OVERDUE = (
    "A new complaint",
    "A complaint is still waiting",
    "A complaint is overdue",
)
APOLOGY, DISMISSED = "We are late with your complaint", "Your complaint was dismissed"


@pytest.fixture
def after(clock, mail):
    def mail_after(**length):
        clock.run(**length)
        raise_due_alerts()
        raise_due_alerts()
        return subjects(mail())

    return mail_after


def test_each_alert_comes_once_and_nothing_is_decided(match, north, moderator, admin, after):
    make_player("second", is_moderator=True, is_admin=True)
    case = complain(match)
    assert after(hours=2, seconds=-1) == [("moderator", FILED), ("second", FILED)]
    assert after(seconds=1) == [("moderator", HALFWAY), ("second", HALFWAY)]
    assert (after(hours=2, seconds=-1), overdue_complaints()) == ([], 0)
    late = [("admin", OVERDUE), ("moderator", OVERDUE), ("north", APOLOGY), ("second", OVERDUE)]
    assert (after(seconds=1), overdue_complaints()) == (late, 1)
    assert after(days=9) == []
    [row] = Api(moderator).get("moderation/complaints/").json()["results"]
    assert (row["id"], row["due_at"], row["overdue"]) == (case.pk, "2027-01-04T16:00:00Z", True)
    assert "We are sorry" in pages(north).get("/complaints/").text


def test_two_sweeps_that_read_the_same_row_alert_once(match, moderator, clock, mail):
    complain(match)
    mail()
    clock.run(hours=2)
    for read_by_a_sweep in (Complaint.objects.get(), Complaint.objects.get()):
        alerts._raise_next_alert(read_by_a_sweep)
    assert subjects(mail()) == [("moderator", HALFWAY)]


def test_the_admins_get_it_if_no_moderator_may_judge(match, south, admin, after):
    south.is_moderator = True
    south.save()
    complain(match)
    assert after(hours=2) == [("admin", HALFWAY), ("admin", FILED)]


def test_a_case_waits_until_somebody_is_appointed(match, south, after, mail):
    south.is_admin = True
    south.save()
    case = complain(match)
    assert after(hours=5) == [("north", APOLOGY)]
    newcomer = make_player("newcomer")
    Api(south).request("PUT", "moderation/moderators/newcomer/")
    [letter] = mail()
    assert (letter.to, "1 case is waiting." in letter.body) == ([newcomer.email], True)
    assert case.pk in pages(newcomer).get("/desk/").text


def test_no_alert_follows_the_answer(match, moderator, after):
    decide(complain(match), moderator, "dismissed")
    assert after(hours=5) == [("north", DISMISSED)]


def test_an_appeal_is_due_in_three_days_with_alerts(match, south, moderator, admin, after, mail):
    filed = appeal(sanctioned(match, moderator, "mute"))
    assert ("admin", "A new appeal") in subjects(mail())
    assert after(hours=36, seconds=-1) == []
    assert after(seconds=1) == [("admin", "An appeal is still waiting")]
    late = [("admin", "An appeal is overdue"), ("south", "We are late with your appeal")]
    assert after(hours=36) == late
    [row] = Api(admin).get("moderation/appeals/").json()["results"]
    assert (row["due_at"], row["overdue"]) == ("2027-01-07T12:00:00Z", True)
    assert "Your appeal stays open" in pages(south).get("/complaints/").text
    assert "appeals overdue: 1" in pages(admin).get("/status/").text
    hear(filed, admin)
    assert after(days=9) == [("south", "Your appeal was granted")]


def test_an_overdue_complaint_is_a_fault_for_all_but_its_parties(match, south, admin, clock):
    def state_for(viewer):
        checks = Api(viewer).get("status/").json()["checks"]
        return next(check["state"] for check in checks if check["name"] == "complaints")

    south.is_admin = True
    south.save()
    complain(match)
    assert state_for(admin) == "ok"
    clock.run(hours=4)
    assert (state_for(admin), state_for(south)) == ("fault", "ok")


class Gate(Smtp):
    """While shut, it puts off the later alerts, so that the club is never killed in mid-send."""

    shut, has_put_off = True, False

    async def handle_DATA(self, server, session, envelope):
        later = any(subject.encode() in envelope.content for subject in (HALFWAY, OVERDUE, APOLOGY))
        if self.shut and later:
            self.has_put_off = True
            return "451 Try again later"
        return await super().handle_DATA(server, session, envelope)


@pytest.fixture
def smtp():
    with Gate() as server:
        yield server


@pytest.mark.once
@pytest.mark.slow
def test_real_beat_sends_each_alert_once_across_a_restart(smtp, new_club):
    club = new_club(GINCLUB_COMPLAINT_SECONDS=6, EMAIL_URL=smtp.url)
    north, south, moderator = club.members("north", "south", "moderator")
    [admin] = club.members("admin", admin=True)
    admin.request("PUT", "moderation/moderators/moderator/")

    def told(member):
        return sorted(m["Subject"] for m in smtp.to(member.email) if "complaint" in m["Subject"])

    match = sit_down(north, south)
    filed = north.post(f"matches/{match['id']}/complaints/", {"reason": "stalling"}).json()
    eventually(lambda: smtp.has_put_off, within=90, what="the second alert")
    club.stop()
    assert told(moderator) == [FILED]
    smtp.shut = False
    club.start()

    def all_have_come():
        return {HALFWAY, OVERDUE} <= set(told(moderator)) and told(admin) and told(north)

    eventually(all_have_come, within=90, what="every alert")
    [row] = moderator.get("moderation/complaints/").json()["results"]
    assert (row["due_at"], row["overdue"]) == (filed["due_at"], True)
    decision = {"outcome": "dismissed", "answer": "No"}
    moderator.post(f"moderation/complaints/{filed['id']}/decision/", decision)
    eventually(lambda: DISMISSED in told(north), within=90, what="the answer")
    assert told(moderator) == sorted([FILED, HALFWAY, OVERDUE])
    assert (told(admin), told(north), told(south)) == ([OVERDUE], [APOLOGY, DISMISSED], [])
