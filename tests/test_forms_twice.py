"""Sends every form in permissions.txt twice, and finds one effect and no false refusal."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.apps import apps
from django.conf import settings
from django.db import transaction

from games.rules.cards import NAMES
from ginclub.notices.models import Notice, StoppedAddress
from lobby.afterword.models import Kudos
from lobby.members.blocks import block
from lobby.organiser.helping import help_in
from lobby.organiser.newcomers.drafts import Draft
from tests.ginclub.accounts.visitors import PASSWORD, code_in
from tests.harness.forms import Browser
from tests.harness.players import make_player
from tests.harness.scene import set_scene
from tests.lobby.pairing.members import wanting
from tests.test_permissions import table

pytestmark = pytest.mark.once

NEW_PASSWORD = {"password1": "another long password"}
ADDRESS = {"email": "north@example.org"}
ANSWER = {"answer": "We have looked into it"}
CUP = {"name": "Cup", "stage_days": 28, "group_size": 6}
CUP |= {"target": 100, "hands_at_once": 5, "variant": "classic"}


@dataclass
class Form:
    sender: str
    fields: dict = field(default_factory=dict)
    # Given the players and the browser. It may return more fields, and under "path" the address.
    prepare: Callable = lambda people, browser: None
    stores: bool = True  # False if its whole effect is in the answer


def ask_for_a_code(people, browser):
    browser.post("/accounts/login/code/", browser.fill_in(**ADDRESS))
    return {"code": code_in(Notice.objects.latest("pk").facts["subject"])}


def ask_for_a_reset(people, browser):
    browser.post("/accounts/password/reset/", browser.fill_in(**ADDRESS))
    link = Notice.objects.latest("pk").facts["path"]
    return {"path": browser.get(link, follow=True).request["PATH_INFO"]}


def give_an_address(people, browser):
    address = EmailAddress.objects.get(user=make_player("newcomer", confirmed=False))
    return {"path": f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/"}


def add_by_mistake(people, browser):
    return {"path": f"/organiser/members/{make_player('newcomer').name}/remove/"}


def connect_mail(people, browser):
    settings.GINCLUB_LOCAL_MAIL = False  # until the fixture `people` puts the settings back
    make_player("newcomer", confirmed=False)


def give_a_list(people, browser):
    (draft := Draft(people["admin"].pk, "Nina")).save()
    return {"path": f"/organiser/add/confirm/?list={draft.id}"}


def print_a_slip(people, browser):
    return {"code": help_in(admin=people["admin"], name="south", form="slip").code}


def bounce(people, browser):
    StoppedAddress.objects.create(address=people["north"].email, reason="bounce")


def block_west(people, browser):
    block(player=people["north"], other=people["west"])


def take_back_the_words(people, browser):
    Kudos.objects.filter(giver=people["north"]).delete()


def find_two_willing(people, browser):
    wanting(1, "one", "other")


NOT_THE_CLUBS = {"/admin/"}
FORMS = {
    "/language/": Form("north", {"language": "ru"}),
    "/u/{unsubscribe}": Form("visitor"),
    "/accounts/signup/": Form(
        "visitor", {"username": "Ivan", "email": "ivan@example.org", "password1": PASSWORD}
    ),
    "/accounts/login/": Form("visitor", {"login": "north", "password": PASSWORD}),
    "/accounts/login/code/": Form("visitor", ADDRESS),
    "/accounts/login/code/confirm/": Form("visitor", prepare=ask_for_a_code),
    "/accounts/logout/": Form("north"),
    "/accounts/email/": Form("north", {"email": "new@example.org", "action_add": ""}),
    "/accounts/confirm-email/{nothing}/": Form("visitor", prepare=give_an_address),
    "/accounts/password/change/": Form("north", {"oldpassword": PASSWORD} | NEW_PASSWORD),
    "/accounts/password/set/": Form("south", NEW_PASSWORD),
    "/accounts/password/reset/": Form("visitor", ADDRESS),
    "/accounts/password/reset/key/1-{nothing}/": Form("visitor", NEW_PASSWORD, ask_for_a_reset),
    "/settings/": Form("north", {"language": "en", "time_zone": "Asia/Omsk"}),
    "/settings/tokens/": Form("north"),
    "/me/face/": Form("north", {"face": "queen-blue"}),
    "/settings/program/": Form("north", {"is_program": "on"}),
    "/settings/browser/": Form("north"),
    "/settings/export/": Form("north", stores=False),
    "/settings/delete/": Form("north", {"name": "north"}),
    "/settings/notices/": Form("north", {"digest_hour": "9"}),
    "/settings/notices/test/": Form("north"),
    "/settings/notices/resume/": Form("north", prepare=bounce),
    "/settings/notices/devices/{device}/remove/": Form("north"),
    "/settings/away/": Form("north", {"first_day": "2027-01-05", "days": "2"}),
    "/settings/blocked/": Form("north", {"name": "west"}),
    "/me/pairing/": Form("north", {"wish-matches": 2}),
    "/organiser/pairing/": Form("admin", {"first": "one", "second": "other"}, find_two_willing),
    "/organiser/pairing/ask/": Form("admin"),
    "/matches/{running}/arrange/": Form("north", {"hand": "1", "order": " ".join(NAMES)}),
    "/new/": Form("north", {"partner": "@west"}),
    "/play/": Form("north"),
    "/find/": Form("north"),
    "/daily/": Form("north"),
    "/invitations/{by_name}/accept/": Form("south"),
    "/invitations/{by_name}/decline/": Form("south"),
    "/invitations/{by_name}/withdraw/": Form("north"),
    "/invitations/{by_name}/meanwhile/": Form("north"),
    "/championships/new/": Form("admin", CUP),
    "/championships/{championship}/change/": Form("admin", CUP | {"name": "Another cup"}),
    "/championships/{championship}/enter/": Form("north"),
    "/championships/{championship}/withdraw/": Form("south"),
    "/championships/{championship}/start/": Form("admin"),
    "/championships/{championship}/call-off/": Form("admin"),
    "/players/west/block/": Form("north"),
    "/players/west/unblock/": Form("north", prepare=block_west),
    "/matches/{running}/move/": Form("north", {"action": "pass", "version": "1"}),
    "/matches/{running}/seen/": Form("north", {"hands": "1"}),
    "/matches/{running}/gift/": Form("south"),
    "/matches/{running}/notes/": Form("north", {"text": "Collects sevens"}),
    "/matches/{running}/look/": Form("north", {"sort": "suit"}, stores=False),
    "/matches/{running}/patience/": Form("north", {"always_wait": "on"}),
    "/matches/{running}/talk/": Form("north", {"text": "Good luck!"}),
    "/matches/{running}/talk/switch/": Form("north"),
    "/matches/{running}/talk/show/": Form("north"),
    "/matches/{running}/talk/seen/": Form("north"),
    "/matches/{running}/complain/": Form("north", {"reason": "other", "text": "That hurt"}),
    "/matches/{reviewed}/mistakes/4/": Form("north", {"action": "knock", "card": "8c"}),
    "/matches/{ended}/share/": Form("south", {"take_back": "yes"}),
    "/matches/{ended}/rematch/": Form("north"),
    "/matches/{ended}/afterword/": Form("north", {"text": "Thank you"}, take_back_the_words),
    "/matches/{ended}/afterword/hide/": Form("north"),
    "/matches/{ended}/afterword/seen/": Form("north"),
    "/players/west/complain/": Form("north", {"reason": "spam", "text": "Every day"}),
    "/complaints/{complaint}/note/": Form("north", {"text": "And again"}),
    "/desk/players/west/sanction/": Form(
        "admin", {"kind": "mute", "category": "spam", "text": "No"}
    ),
    "/sanctions/{sanction}/appeal/": Form("south", {"text": "It was a joke"}),
    "/desk/cases/{complaint}/": Form("admin", {"outcome": "dismissed"} | ANSWER),
    "/desk/appeals/{appeal}/": Form("admin", {"outcome": "denied"} | ANSWER),
    "/desk/moderators/": Form("admin", {"name": "north"}),
    "/desk/moderators/west/remove/": Form("admin"),
    "/in/": Form("visitor", {"name": "south"}, print_a_slip),
    "/organiser/announcement/": Form("admin", {"text": "Games night", "notify": "on"}),
    "/organiser/add/": Form("admin", {"text": "Nina"}, stores=False),
    "/organiser/add/confirm/": Form("admin", {"version": "0", "add": ""}, give_a_list),
    "/organiser/members/north/": Form("admin", {"form": "slip"}),
    "/organiser/members/north/remove/": Form("admin", prepare=add_by_mistake),
    "/organiser/spreadsheet/": Form("admin"),
    "/organiser/slips/": Form("admin"),
    "/organiser/welcomes/": Form("admin", prepare=connect_mail),
}


def test_every_form_is_known_here():
    posted = {path for path, allowed in table() if "POST" in allowed and "/api/" not in path}
    assert posted - NOT_THE_CLUBS == FORMS.keys()


@pytest.fixture
def people(clock, north, south, settings):
    settings.GINCLUB_RATE_LIMITS = False
    north.set_password(PASSWORD)
    north.save()
    west, admin = make_player("west", is_moderator=True), make_player("admin", is_admin=True)
    return {player.name: player for player in (north, south, west, admin)}


def everything_stored():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def is_refused(browser, answer):
    if answer.status_code == 302:
        if answer["Location"].startswith("/accounts/login/?"):
            return True
        answer = browser.get(answer["Location"], follow=True)
    page = "" if answer.has_header("Content-Disposition") else answer.text
    return answer.status_code >= 400 or 'class="errorlist' in page or 'class="note error"' in page


def faults(path, form, people):
    browser = Browser(people.get(form.sender))
    fields = form.fields | (form.prepare(people, browser) or {})
    path, fields = fields.pop("path", path), browser.fill_in(**fields)
    before = everything_stored()
    # The browser drops the first answer when the second tap comes.
    first = browser.post_and_lose_the_answer(path, fields)
    if first.streaming:
        first.getvalue()
    once = everything_stored()
    second = browser.post(path, fields)
    if form.stores and once == before:
        yield "did nothing"
    twice = everything_stored()
    if changed := [model.__name__ for model in once if once[model] != twice[model]]:
        yield f"changed {changed} again"
    if (first.status_code, first.get("Location")) != (second.status_code, second.get("Location")):
        yield "was answered otherwise"
    if is_refused(browser, second):
        yield f"was refused, with {second.status_code}"


@pytest.mark.slow
def test_each_form_sent_twice_does_what_it_does_once(people):
    ids, wrong = set_scene(people["north"], people["south"], people["west"]), []
    for template, form in FORMS.items():
        with transaction.atomic():
            path = template.format(nothing="nothing", **ids)
            wrong += [f"{template} {fault}" for fault in faults(path, form, people)]
            transaction.set_rollback(True)
    assert not wrong, "\n".join(wrong)
