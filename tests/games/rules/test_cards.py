import pytest

from games.rules.cards import DECK, NAMES, parse_card, parse_cards, total_value
from games.rules.refusal import Refusal


@pytest.mark.parametrize("text", ["Th", "th", "TH", "10h", "10H", "10♥", "10♥\ufe0f", " T ♡ "])
def test_a_card_is_read_as_people_write_it(text):
    assert NAMES[parse_card(text)] == "Th"


def test_every_card_is_read_from_its_own_name():
    assert tuple(map(parse_card, NAMES)) == DECK


@pytest.mark.parametrize("text", ["", "T", "1h", "11h", "hT", "Tx", "Th Js", 22, None, ["Th"]])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(Refusal, match="not_a_card"):
        parse_card(text)


def test_a_refusal_quotes_only_a_short_printable_part():
    with pytest.raises(Refusal) as refused:
        parse_card("\x1b[2J" + "x" * 1000)
    assert refused.value.details["value"] == "?[2J" + "x" * 20


def test_an_ace_counts_one_and_a_face_card_ten():
    values = [total_value(parse_cards(name)) for name in ("As", "7d", "Th", "Jc", "Qs", "Kh")]
    assert values == [1, 7, 10, 10, 10, 10]
