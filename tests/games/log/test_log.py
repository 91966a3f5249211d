import io
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.clock.extensions import give_time
from games.log.audit import differences
from games.log.records import export_record
from games.models import LogEntry, Match
from games.play.expiry import expire_due_turns
from games.play.moves import play_move, start_match
from games.rules.record import replay
from games.rules.view import legal_moves
from tests.harness.matches import fresh, new_match, play, resign, stacked_deck
from tests.harness.players import make_player, pages

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE games_logentry SET hand = 2",
        "DELETE FROM games_logentry",
        {
            "sqlite": "REPLACE INTO games_logentry SELECT * FROM games_logentry",
            "postgresql": "TRUNCATE games_logentry",
        },
    ],
    ids=["update", "delete", "by the back door"],
)
def test_the_database_refuses_to_change_the_log(north, south, statement):
    new_match(north, south)
    connection.check_constraints()  # PostgreSQL truncates no table with checks still deferred
    sql = statement if isinstance(statement, str) else statement[connection.vendor]
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        connection.cursor().execute(sql)
    assert LogEntry.objects.get().hand == 1


@settings(max_examples=8)
@given(
    seed=st.integers(),
    variant=st.sampled_from(["classic", "oklahoma", "hollywood"]),
    hands=st.sampled_from([1, 2, 5]),
)
def test_a_log_replays_to_its_match_row(clock, north, south, seed, variant, hands):
    rng = Random(seed)
    match = new_match(
        north, south, secret=str(seed), variant=variant, target=30, hands_at_once=hands
    )
    for _ in range(70):
        if not match.is_running:
            break
        chance = rng.random()
        if chance < 0.04:
            clock.run(days=1)
            expire_due_turns()
        elif chance < 0.08:
            give_time(match_id=match.pk, player=match.player_at(1 - match.turn))
        else:
            move = rng.choice(legal_moves(match.view(match.turn)))
            player, plays = match.player_at(match.turn), {"action": move.action, "card": move.card}
            play_move(match_id=match.pk, player=player, version=match.version, **plays)
        match = fresh(match)
    assert differences(match) == []


def audit():
    output = io.StringIO()
    try:
        call_command("audit", stdout=output)
    except CommandError:
        return 1, output.getvalue()
    return 0, output.getvalue()


@pytest.mark.parametrize(("column", "value"), [("turn", 0), ("version", 9), ("gifts", 3)])
def test_audit_names_a_row_that_differs_from_its_log(north, south, column, value):
    match = play(new_match(north, south), "pass")
    assert audit() == (0, "Every match agrees with its log: 1 checked.\n")
    Match.objects.update(**{column: value})
    assert audit() == (1, f"Match {match.pk}: its {column} differs from its log.\n")


def test_audit_finds_a_deck_that_the_secret_does_not_give(north, south):
    new_match(north, south, deck=stacked_deck("", ""))
    code, output = audit()
    assert (code, "entry 0 is not the deal" in output) == (1, True)


def test_a_new_shuffle_leaves_a_stored_match_its_own(north, south, monkeypatch):
    old = resign(new_match(north, south), north)
    monkeypatch.setattr("games.rules.fair_deal.SCHEME", 2)
    seats = {"host": north, "guest": south, "secret": old.secret, "entropy": ("", "")}
    new = resign(start_match(terms=old.terms, scheme=2, **seats), north)
    assert new.position.hand.stock != old.position.hand.stock
    assert audit()[0] == 0
    for match in (old, new):
        assert replay(export_record(fresh(match))) == match.position


def test_audit_names_a_snapshot_that_was_altered_or_cannot_be_read(north, south):
    match = new_match(north, south, hands_at_once=2)
    match.snapshot["others"][0]["stock"].reverse()
    for snapshot, words in ((match.snapshot, "differs from its log"), ({}, "cannot be read")):
        Match.objects.update(snapshot=snapshot)
        assert audit() == (1, f"Match {match.pk}: its snapshot {words}.\n")


def test_the_admin_shows_no_secret_and_lets_nobody_probe_for_one(north, south):
    match, admin = new_match(north, south), pages(make_player("keeper", is_admin=True))
    page = admin.get(f"/admin/games/match/{match.pk}/change/").text
    assert match.pk in page
    assert match.secret not in page
    assert str(match.snapshot["hand"]["held"][0]) not in page
    assert admin.get("/admin/games/match/", {"secret__startswith": "5"}).status_code == 400
    assert admin.post(f"/admin/games/match/{match.pk}/delete/").status_code == 403


def test_the_admin_lists_matches_in_russian(north, south):
    new_match(north, south)
    admin = pages(make_player("keeper", is_admin=True, language="ru"))
    page = admin.get("/admin/games/match/").text
    assert all(words in page for words in ("Выберите партию", "Хозяин стола", "Идёт"))
