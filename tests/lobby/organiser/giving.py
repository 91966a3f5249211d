"""Giving the club a list, as an organiser does."""

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from ginclub.accounts.models import Player
from lobby.organiser.newcomers.checking import check_rows
from lobby.organiser.newcomers.reading import Reading


def checked(source):
    return check_rows(Reading(source).rows())


def give(browser, source):
    is_text = isinstance(source, str)
    form = {"text": source} if is_text else {"file": SimpleUploadedFile("list", source)}
    return browser.post("/organiser/add/", form, follow=True)


def send_form(page, /, **changes):
    """As a browser would, which is always sent on to a page that it can come back to."""
    form = BeautifulSoup(page.text, "html.parser").select_one("main form")
    fields = {
        one["name"]: one.get("value", "")
        for one in form.select("input:not([type=checkbox]), input[checked]")
    }
    for one in form.select("select"):
        fields[one["name"]] = (one.select_one("[selected]") or one.option)["value"]
    fields = {key: value for key, value in (fields | changes).items() if value is not None}
    answer = page.client.post(form["action"], fields, follow=True)
    assert answer.redirect_chain
    return answer


def shown(page):
    return {row.number: (row.name, row.status) for row in page.context["rows"]}


def names():
    return {player.name for player in Player.objects.filter(is_admin=False)}
