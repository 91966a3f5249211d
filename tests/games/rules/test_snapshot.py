import pytest

from games.rules.snapshot import VERSION, read_position, write_position
from games.rules.variants import Rules
from tests.games.rules.random_play import random_match
from tests.games.rules.table import dealt


def as_version_1(data):
    hand = {key: value for key, value in data["hand"].items() if key != "number"}
    added = ("version", "numbers", "others", "turn_begun")
    return {key: value for key, value in data.items() if key not in added} | {"hand": hand}


def test_a_snapshot_of_version_1_is_read_with_its_hands_numbered():
    for _entry, position in random_match(Rules(target=500), seed=1):
        data = write_position(position)
        assert write_position(read_position(as_version_1(data))) == data
    assert position.hand.number > 2


def test_a_snapshot_of_a_later_release_is_not_guessed_at():
    with pytest.raises(ValueError, match="later release"):
        read_position(write_position(dealt()) | {"version": VERSION + 1})
