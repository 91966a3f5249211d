"""A database that cannot serve is an outage, and a query that is wrong is a bug."""

import threading
from contextlib import suppress

import pytest
from django.db import Error, connection, transaction

from ginclub import sweeps
from ginclub.celery import app
from ginclub.db.trouble import is_outage
from ginclub.errors import database_trouble
from ginclub.models import Key
from ginclub.operations.models import FailedRow

pytestmark = pytest.mark.both_databases

TOO_WIDE = "SELECT " + ", ".join(["1"] * 3000)


def run(*statements):
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def error_of(*statements):
    with pytest.raises(Error) as raised:
        run(*statements)
    return raised.value


@pytest.mark.parametrize("query", [TOO_WIDE, "SELECT * FROM nowhere"], ids=["limit", "table"])
def test_a_querys_error_is_no_outage(db, query):
    assert not is_outage(error_of(query))


def test_a_row_whose_query_fails_is_skipped_and_reported(db):
    with sweeps.Quarantine("stage").skip_on_error(7):
        run(TOO_WIDE)
    assert [row.what for row in FailedRow.objects.recent()] == ["stage 7"]


def test_a_sweep_that_fails_as_a_whole_is_reported(transactional_db, monkeypatch):
    monkeypatch.setattr(sweeps, "SWEEPS", sweeps.Registry())
    monkeypatch.setitem(app.conf, "beat_schedule", {})

    @sweeps.sweep(every=1, queue="chores")
    def broken():
        run(TOO_WIDE)

    app.tasks.pop(f"{__name__}.broken").run()
    assert [row.what for row in FailedRow.objects.recent()] == [f"sweep {__name__}.broken"]


def test_a_full_database_says_so(transactional_db):
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA max_page_count = 1")  # as many as it has
        with pytest.raises(Error) as raised:
            Key.objects.create(name="large", value="x" * 2**24)
        error = raised.value
        connection.close()
    else:
        error = error_of("DO $$ BEGIN RAISE disk_full; END $$")
    assert is_outage(error)
    assert database_trouble(error).code == "disk_full"
    assert "was not saved" in database_trouble(error).message


def test_a_database_that_turns_a_sound_query_away_is_an_outage(transactional_db):
    if connection.vendor == "postgresql":
        with pytest.raises(Error) as raised, transaction.atomic():  # noqa: PT012
            connection.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 1")
            for _ in range(100):
                threading.Event().wait(0.05)
                Key.objects.exists()
        error = raised.value
    else:
        connection.cursor().execute("PRAGMA query_only = ON")
        error = error_of("DELETE FROM ginclub_key")
    with suppress(Error):
        connection.close()
    assert is_outage(error)
    assert database_trouble(error).code == "unavailable"
