"""Measures real clubs on loopback, on both databases. Exits 1 if a target is missed."""

import argparse
import os
import resource
import sys
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import django
from rich.console import Console

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.benchmarks.speed import footprint, moves, pages, scale  # noqa: E402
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


def report(console, name, figures):
    """Gives whether all were met."""
    began, verdicts = time.monotonic(), []
    for figure in figures:
        verdict = "[green]met   [/]" if figure.is_met else "[red]MISSED[/]"
        line = f"{figure.name:48} {figure.value:7.2f}  {figure.target:7}"
        console.print(f"{verdict} {line} {figure.detail}")
        verdicts.append(figure.is_met)
    console.print(f"[dim]       {name} took {time.monotonic() - began:.0f} s[/]")
    return all(verdicts)


def main():
    parts = ["nothing", *pages.PAGES, *MEASURES]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.speed", description=__doc__)
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--profile", action="store_true", help="a page's queries and functions")
    args = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    console, met = Console(highlight=False, soft_wrap=True), True
    for name in args.only:
        if name == "nothing":
            met &= report(console, name, pages.nothing())
        elif name in pages.PAGES:
            met &= report(console, name, pages.cost(name, profile=args.profile))
    on_servers = [name for name in args.only if name in MEASURES]
    for database in [args.database] if args.database else DATABASES if on_servers else ():
        console.rule(database)
        for name in on_servers:
            met &= report(console, name, take(MEASURES[name], database))
    return not met


sys.exit(main())
