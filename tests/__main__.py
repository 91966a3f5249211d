"""`python -m tests [sqlite | postgresql | quick] [pytest's arguments]`

Runs every test on SQLite, then those whose subject differs by database on a PostgreSQL of its own.
`postgresql` runs there every test that touches the database.
`quick` runs, on SQLite, only those that start no process.
"""

import os
import subprocess
import sys

from tests.harness.club import migrated_database
from tests.harness.programs import Postgres, in_ci, postgres_bin

NOTHING_SELECTED = 5


def run_pytest(arguments, **environment):
    # Many tests wait on a real clock, so more workers than cores still pays.
    workers = ["-n", str(min(os.cpu_count() + 2, 6)), "--dist=loadgroup", "--no-loadscope-reorder"]
    # A later -n, such as -n0 for a debugger, wins over this one.
    command = [sys.executable, "-m", "pytest", "-q", *workers, *arguments]
    return subprocess.run(command, env=os.environ | environment, check=False).returncode


def on_postgresql(arguments, marked="database"):
    if postgres_bin() is None:
        print("SKIPPED every test on PostgreSQL: initdb was not found.")
        return int(in_ci())
    print("Tests on PostgreSQL", flush=True)
    with Postgres() as server:
        selected = ["-m", f"postgresql_only or {marked} and not once"]
        code = run_pytest(
            arguments,
            TEST_POSTGRES_URL=server.url,
            TEST_POSTGRES_TEMPLATE=migrated_database(server.url),
            PYTEST_ADDOPTS=subprocess.list2cmdline(selected),
        )
    return 0 if arguments and code == NOTHING_SELECTED else code


def on_sqlite(arguments):
    print("Tests on SQLite", flush=True)
    return run_pytest(arguments, PYTEST_ADDOPTS="-m 'not postgresql_only'")


def main(arguments):
    # The tests start the club many times, and Python may have been told to keep no bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments[:1] == ["quick"]:
        return abs(run_pytest(["-n", "auto", "--quick", "-rfE", *arguments[1:]]))
    passes = {"sqlite": on_sqlite, "postgresql": on_postgresql}
    if arguments and arguments[0] in passes:
        return abs(passes[arguments[0]](arguments[1:]))
    return max(abs(on_sqlite(arguments)), abs(on_postgresql(arguments, "both_databases")))


sys.exit(main(sys.argv[1:]))
