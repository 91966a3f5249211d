import pytest
from django.contrib import admin

from ginclub.accounts.models import Player
from tests.harness.players import make_player, pages

PLAYERS = "/admin/accounts/player/"


@pytest.fixture
def office(db):
    return pages(make_player("anna", is_admin=True))


def test_the_admin_has_no_sign_in_page_of_its_own(client, north):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    assert pages(north).get("/admin/", follow=True).status_code == 403


def test_an_admin_finds_no_way_into_anothers_account(office, north):
    assert not {model._meta.app_label for model in admin.site._registry} & {
        "knox",
        "account",
        "sessions",
        "ginclub",
    }
    page = office.get(f"{PLAYERS}{north.pk}/change/").text
    assert north.next_secret not in page
    assert north.password not in page
    assert office.get(f"{PLAYERS}?next_secret__startswith=a").status_code == 400
    assert office.get(f"{PLAYERS}{north.pk}/delete/").status_code == 403
    office.post(f"{PLAYERS}{north.pk}/change/", {"name": "north", "email": "anna@example.org"})
    assert Player.objects.named("north").email == north.email


def test_an_admin_can_rename_a_player_but_not_into_a_twin(office, north):
    assert "taken" in office.post(f"{PLAYERS}{north.pk}/change/", {"name": "ANNA"}).text
    office.post(f"{PLAYERS}{north.pk}/change/", {"name": "Север"})
    assert Player.objects.named("север") == north
    assert "Север" in office.get(f"{PLAYERS}?q=СЕВ").text


def test_no_admin_demotes_or_renames_the_owner(db):
    owner = make_player("owner", is_admin=True, is_owner=True)
    change = f"/admin/accounts/player/{owner.pk}/change/"
    assert pages(make_player("other", is_admin=True)).post(change, {"name": "x"}).status_code == 403
    pages(owner).post(change, {"name": "Ольга"})
    owner.refresh_from_db()
    assert (owner.name, owner.is_admin) == ("Ольга", True)
