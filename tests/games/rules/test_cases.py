import pytest

from games.rules.cards import parse_cards
from games.rules.deadwood import least_deadwood
from games.rules.melds import best_melds
from games.rules.record import RefusedEntry, replay, summary
from games.rules.showdown import showdown
from tests.cases import cases


def about(case):
    return case.get("about", "played")


def test_least_deadwood():
    for case in cases("deadwood"):
        assert least_deadwood(parse_cards(case["hand"])) == case["deadwood"], case


def test_showdowns():
    for case in cases("showdowns"):
        knocker = parse_cards(case["knocker"])
        melds = tuple(map(parse_cards, case.get("melds", ()))) or best_melds(knocker)
        shown = showdown(knocker, melds, parse_cards(case["defender"]))
        assert (shown.result, shown.points) == (case["result"], case["points"]), case
        assert [shown.knocker.deadwood, shown.defender.deadwood] == case["deadwood"], case


@pytest.mark.parametrize("record", [*cases("records"), *cases("several-hands")], ids=about)
def test_a_record_replays_to_its_score(record):
    assert summary(replay(record)) == record["expected"]


@pytest.mark.parametrize("record", cases("refused"), ids=about)
def test_a_record_is_refused_at_its_first_broken_rule(record):
    with pytest.raises(RefusedEntry) as refused:
        replay(record)
    assert refused.value.number == record["refused_entry"]
