"""`python -m tests [sqlite | postgresql | quick] [pytest's arguments]`

Runs every test on SQLite, and beside them those whose subject differs by database on a PostgreSQL
of its own.
`postgresql` runs there every test that touches the database.
`quick` runs, on SQLite, only those that start no process.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from tests.harness.club import migrated_database
from tests.harness.programs import Postgres, in_ci, postgres_bin

NOTHING_SELECTED = 5
WORKERS = min(os.cpu_count() + 2, 6)  # many tests wait on a real clock


def run_pytest(arguments, output=None, **environment):
    # A later -n, such as -n0 for a debugger, wins over this one.
    workers = ["-n", str(WORKERS), "--dist=loadgroup", "--no-loadscope-reorder"]
    command = [sys.executable, "-m", "pytest", "-q", *workers, *arguments]
    done = subprocess.run(command, env=os.environ | environment, stdout=output, check=False)
    return abs(done.returncode)


def on_postgresql(arguments, marked="database", output=None):
    if postgres_bin() is None:
        print("SKIPPED every test on PostgreSQL: initdb was not found.", file=output)
        return int(in_ci())
    print("Tests on PostgreSQL", file=output, flush=True)
    with Postgres() as server:
        return run_pytest(
            arguments,
            output,
            TEST_POSTGRES_URL=server.url,
            TEST_POSTGRES_TEMPLATE=migrated_database(server.url),
            PYTEST_ADDOPTS=f"-m 'postgresql_only or {marked} and not once'",
        )


def on_sqlite(arguments):
    print("Tests on SQLite", flush=True)
    return run_pytest(arguments, PYTEST_ADDOPTS="-m 'not postgresql_only'")


def on_both(arguments):
    """PostgreSQL has a fifth of the work, and its report is held until the end."""
    share = ["-n", str(max(WORKERS - 4, 0)), *arguments]
    with tempfile.TemporaryFile("a+") as report, ThreadPoolExecutor() as threads:
        beside = threads.submit(on_postgresql, share, "both_databases", report)
        codes = {on_sqlite(arguments), beside.result()}
        report.seek(0)
        print(report.read(), end="")
    return max(codes - {NOTHING_SELECTED} or codes)


def main(arguments):
    # The tests start the club many times, and Python may have been told to keep no bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments[:1] == ["quick"]:
        return run_pytest(["-n", "auto", "--quick", "-rfE", *arguments[1:]])
    passes = {"sqlite": on_sqlite, "postgresql": on_postgresql}
    if arguments and arguments[0] in passes:
        return passes[arguments[0]](arguments[1:])
    return on_both(arguments)


sys.exit(main(sys.argv[1:]))
