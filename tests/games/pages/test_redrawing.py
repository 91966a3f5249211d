import pytest

from ginclub.accounts.models import Player
from tests.games.pages.reading import by_script
from tests.harness.matches import new_match
from tests.harness.players import pages


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_redraw_brings_the_count_of_turns_only_to_a_page_that_has_one(north, south, is_guest):
    match = new_match(north, south)
    Player.objects.filter(pk=north.pk).update(is_guest=is_guest)
    page, redraw = pages(north).get(match.get_absolute_url()), by_script(north, match)
    assert [b'id="turns-waiting"' in one.content for one in (page, redraw)] == [not is_guest] * 2
