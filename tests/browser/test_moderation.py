import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.matches import sit_down, take_turn

WORDS = "<b>Thanks</b> for the free win\n=1+1"


def finished_match(north, south):
    match_id = sit_down(north, south)["id"]
    take_turn([north, south], match_id)
    version = take_turn([north, south], match_id)["version"]
    north.post(f"matches/{match_id}/moves/", {"action": "resign", "version": version})
    return f"/matches/{match_id}/"


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name).click()


def arrive(page, text):
    expect(page.get_by_text(text).first).to_be_visible()
    assert_accessible(page)


@pytest.mark.once
@pytest.mark.slow
def test_from_a_finished_match_through_kudos_complaint_decision_and_appeal(club, visit):
    north, south, moderator = club.members("north", "south", "moderator")
    [admin] = club.members("admin", admin=True)
    card = finished_match(north, south)
    reporter, accused, desk, office = (visit(club, one) for one in (north, south, moderator, admin))

    def authority():
        return [north.get(f"players/{name}/").json()["authority"] for name in ("north", "south")]

    office.goto("/desk/moderators/")
    office.get_by_label("Player’s name").fill("moderator")
    press(office, "Appoint")
    arrive(office, "The moderator is appointed.")

    accused.goto(card)
    accused.get_by_label("Your words").fill(WORDS)
    press(accused, "Send warm words")
    expect(accused.locator("blockquote")).to_have_text(WORDS)
    assert authority() == [2, 1]

    reporter.goto(card)
    expect(reporter.locator("blockquote")).to_have_text(WORDS)
    reporter.get_by_role("link", name="Report").first.click()
    arrive(reporter, "The club never names you")
    reporter.get_by_label("Mockery").check()
    reporter.get_by_label("Tell the moderator more").fill("That was a sneer")
    press(reporter, "File the complaint")
    expect(reporter.get_by_text("Answer due")).to_be_visible()
    follow(reporter, "Your match with south")
    expect(reporter.get_by_text("words are hidden")).to_be_visible()

    desk.goto("/")
    follow(desk, "Open the desk")
    arrive(desk, "north reports south")
    follow(desk, "Mockery")
    assert desk.locator(".testimony .words").inner_text() == WORDS
    expect(desk.get_by_label("Mute")).to_be_hidden()
    desk.wait_for_load_state()
    answer = desk.get_by_label("Your answer")
    answer.fill("My own words")
    desk.once("dialog", lambda question: question.dismiss())
    follow(desk, "You are right")
    expect(answer).to_have_value("My own words")
    desk.wait_for_timeout(600)  # or it is a second tap
    desk.once("dialog", lambda question: question.accept())
    follow(desk, "You are right")
    expect(answer).not_to_have_value("My own words")
    answer.fill(answer.input_value() + " Play on!")
    desk.get_by_label("Mute").check()
    desk.get_by_text("Every turn").click()
    assert_accessible(desk)
    press(desk, "Send the decision")
    expect(desk.get_by_text("All is quiet")).to_be_visible()
    assert authority() == [0, 0]

    reporter.goto("/complaints/")
    arrive(reporter, "we are sorry for it. Play on!")

    accused.goto("/")
    accused.locator("summary", has_text="Mockery").click()
    follow(accused, "Details and appeal")
    follow(accused, "Appeal")
    arrive(accused, "You can appeal only once")
    accused.get_by_label("Why should it be lifted?").fill("It is an old joke of ours")
    press(accused, "File the appeal")
    expect(accused.get_by_text("Your appeal is filed")).to_be_visible()

    office.goto("/desk/")
    follow(office, "It is an old joke of ours")
    arrive(office, "Granting lifts the sanction")
    follow(office, "We were wrong")
    press(office, "Send the decision")
    expect(office.get_by_text("All is quiet")).to_be_visible()
    assert authority() == [2, 1]

    accused.reload()
    arrive(accused, "The sanction is lifted.")
    follow(office, "Log")
    arrive(office, "Appeal granted")
    follow(office, "Code of conduct")
    arrive(office, "Be kind.")
    follow(office, "How promptly we answer")
    arrive(office, "Nothing since then is counted yet")
