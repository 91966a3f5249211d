"""A program written against a release keeps working."""

import json
import re

import pytest

from tests.harness.club import ROOT
from tests.promises import RELEASES, surface

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def kept(release, name):
    return json.loads((release / f"{name}.json").read_text())


@each_release
def test_the_api_has_lost_no_route_key_or_value_and_demands_nothing_new(release):
    gave, demanded = surface.api_facts(kept(release, "openapi"))
    gives, demands = surface.api_facts(surface.openapi())
    assert sorted(gave - gives) == []
    # A new route, or a new optional object, may demand what it likes.
    assert sorted(fact for fact in demands - demanded if _parent(fact) in gave) == []


def _parent(fact):
    return fact.rpartition(" takes ?" if " takes ?" in fact else ".")[0]


@each_release
def test_no_name_that_the_docs_showed_or_the_data_holds_has_gone(release):
    now = surface.names()
    gone = {kind: set(names) - set(now[kind]) for kind, names in kept(release, "names").items()}
    assert {kind: names for kind, names in gone.items() if names} == {}


def test_the_manuals_python_bot_plays_a_match(capsys):
    section = (ROOT / "docs" / "api.md").read_text().partition("## A bot in Python")[2]
    exec(section.split("```")[1].removeprefix("python"), {})
    assert re.fullmatch(r"Seat [01] wins\n", capsys.readouterr().out)
