from django.template.loader import render_to_string

from lobby.afterword.authority import attach_authority
from lobby.afterword.models import Kudos
from tests.harness.matches import new_match
from tests.harness.players import Api, pages


def test_names_with_authority_take_one_query(north, south, django_assert_num_queries):
    Kudos.objects.create(
        match=new_match(north, south), giver=north, receiver=south, carries_points=True
    )
    assert Api(north).get("players/SOUTH/").json()["authority"] == 2
    assert pages(north).get("/players/south/").status_code == 200
    assert "north" in render_to_string("afterword/_mood.html", {"user": south})
    with django_assert_num_queries(1):
        attach_authority([north, None, south])
        shown = [render_to_string("lobby/_player.html", {"player": p}) for p in (north, south)]
    assert "</span>1</span>" in shown[0]
    assert "</span>2</span>" in shown[1]
