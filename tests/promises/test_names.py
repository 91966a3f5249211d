"""A program written against a release keeps working."""

import json
from pkgutil import resolve_name

import pytest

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
def test_no_route_command_flag_setting_task_or_writer_has_gone(release):
    now = surface.names()
    gone = {kind: set(names) - set(now[kind]) for kind, names in kept(release, "names").items()}
    assert {kind: names for kind, names in gone.items() if names} == {}


@each_release
def test_every_call_of_the_rules_and_the_club_players_still_fits(release):
    def fits(name, old):
        try:
            return surface.still_works(old, surface.described(resolve_name(name)))
        except (ImportError, AttributeError):
            return False

    assert [name for name, old in kept(release, "library").items() if not fits(name, old)] == []


@pytest.mark.parametrize(
    ("new", "works"),
    [
        (lambda view, seat=0, *, quick=False: None, True),
        (lambda view=None, seat=0, more=1, *, quick=False: None, True),
        (lambda seat, view=0, *, quick=False: None, False),
        (lambda view, seat, *, quick=False: None, False),
        (lambda view, seat=0: None, False),
        (lambda view, seat=0, *, quick=False, more: None, False),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(new, works):
    old = {"arguments": ["view", "seat=", "*quick="]}
    assert surface.still_works(old, surface.described(new)) is works
