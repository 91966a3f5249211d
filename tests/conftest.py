import gc
import os
import random
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime
from importlib import import_module
from unittest import mock

import pytest
import time_machine
from django.db import connection
from django.test import TransactionTestCase
from django.utils import timezone, translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect

from tests.harness.clock import Clock
from tests.harness.club import Club, migrated_file, migrated_postgres
from tests.harness.players import make_player
from tests.harness.programs import Smtp

pytest_plugins = ["tests.harness.notices", "tests.harness.choices", "tests.harness.visits"]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")
expect.set_options(timeout=30_000)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests that start no process")
    parser.addoption("--seed", default="0", help="other lots and shuffles, which no test may mind")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    if not item.config.option.quick:
        return (yield)
    with mock.patch("subprocess.Popen.__init__", side_effect=pytest.skip.Exception("a process")):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        items[:] = [item for item in items if all(_quickness(item))]
    for item in items:
        fixtures = {"db", "transactional_db", "new_club"}.intersection(item.fixturenames)
        if fixtures or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if "transactional_db" in item.fixturenames:  # it commits, so as to race or to restore
            item.add_marker("both_databases")
        if _shares_a_fixture(item):  # or every worker would start that club for itself
            item.add_marker(pytest.mark.xdist_group(item.module.__name__))
    yield
    if any(item.get_closest_marker("database") for item in items):
        migrated_file()  # now, since a quick test may start no process
    items.sort(key=_quickness)
    gc.freeze()  # or each full collection walks every test and library again


def _shares_a_fixture(item):
    scopes = {found[-1].scope for found in item._fixtureinfo.name2fixturedefs.values()}
    return "module" in scopes or "s3" in item.fixturenames


def _quickness(item):
    uses = item.fixturenames
    return not item.get_closest_marker("slow"), "visit" not in uses, "new_club" not in uses


@pytest.fixture(scope="session")
def django_db_keepdb():
    """On SQLite each worker starts from a copy, since migrating takes seconds."""
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, django_db_keepdb):
    if django_db_keepdb:
        shutil.copy(migrated_file(), connection.settings_dict["TEST"]["NAME"])


@pytest.fixture(autouse=True)
def _seeded_chance(request):
    """In this process `secrets`, and so each lot, shuffle and id, is the same on every run."""
    random.seed(f"{request.config.option.seed} {request.path.name} {request.node.name}")
    with mock.patch("random._urandom", random.Random(random.random()).randbytes):
        yield


@pytest.fixture(autouse=True)
def _no_language_left_over():
    yield
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_log_guard():
    """Django empties the tables after a test that commits, which the log's triggers forbid."""
    triggers = import_module("games.migrations.0002_guard_the_log")
    flush = TransactionTestCase._fixture_teardown

    def lift_and_flush(case):
        triggers.lift(connection)
        flush(case)
        triggers.guard(connection)

    with mock.patch.object(TransactionTestCase, "_fixture_teardown", lift_and_flush):
        yield


@pytest.fixture
def north(db):
    return make_player("north")


@pytest.fixture
def south(db):
    return make_player("south")


@pytest.fixture
def clock(db):
    """Time stands still at noon on Monday 4 January 2027, UTC, until the test moves it."""
    with time_machine.travel(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def new_club(tmp_path):
    """Starts a real club with these settings, on the database that this pass is for."""
    clubs = []

    def start(**settings):
        if os.environ.get("TEST_POSTGRES_URL") and "DATABASE_URL" not in settings:
            settings["DATABASE_URL"] = migrated_postgres()
        clubs.append(Club(tmp_path / f"club{len(clubs)}", **settings))
        stack.callback(clubs[-1].stop)
        clubs[-1].start()
        return clubs[-1]

    with ExitStack() as stack:
        yield start
    for club in clubs:
        print(club.log.read_text())  # shown if the test has failed


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def smtp():
    with Smtp() as server:
        yield server
