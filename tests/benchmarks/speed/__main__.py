"""Measures real clubs on loopback, on both databases. Exits 1 if a target is missed."""

import argparse
import os
import resource
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django
from rich.console import Console

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.benchmarks.speed import footprint, moves, scale  # noqa: E402
from tests.benchmarks.speed.clients import Stage  # noqa: E402
from tests.harness.club import Celery  # noqa: E402
from tests.harness.programs import Postgres, Redis, new_database  # noqa: E402

ALL = (moves.load, moves.long_log, scale.scale, footprint.open_tables, footprint.idle)
MEASURES = {measure.__name__: measure for measure in ALL}
DATABASES = ("sqlite", "postgresql")


def take(measure, database):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True)) if database == "postgresql" else None

        def new_stage(*, grown=False, **settings):
            """On PostgreSQL, a club that has `grown` has Redis, and its worker and beat apart."""
            if postgres:
                settings["DATABASE_URL"] = new_database(postgres.url)
            if apart := postgres and grown:
                settings["CELERY_BROKER_URL"] = stack.enter_context(Redis()).url
            folder = stack.enter_context(TemporaryDirectory())
            stage = stack.enter_context(Stage(folder, **settings))
            for command in ("worker", "beat") if apart else ():
                stack.enter_context(Celery(stage, command))
            return stage

        yield from measure(new_stage)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.speed", description=__doc__)
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    args = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    console, missed = Console(highlight=False, soft_wrap=True), False
    for database in [args.database] if args.database else DATABASES:
        console.rule(database)
        for name in args.only:
            with console.status(f"Measuring {name}"):
                for figure in take(MEASURES[name], database):
                    verdict = "[green]met   [/]" if figure.is_met else "[red]MISSED[/]"
                    line = f"{figure.name:48} {figure.value:7.2f}  {figure.target:7}"
                    console.print(f"{verdict} {line} {figure.detail}")
                    missed |= not figure.is_met
    return missed


sys.exit(main())
