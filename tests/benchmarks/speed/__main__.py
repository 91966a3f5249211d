"""Measures pages in this process, and real clubs on loopback. Exits 1 if a target is missed."""

import argparse
import os
import resource
import sys
import time
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryDirectory

import django
from rich.console import Console

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.benchmarks import mail  # noqa: E402
from tests.benchmarks.speed import coach, footprint, long_writes, moves, pages, recovery, scale  # noqa: E402
from tests.benchmarks.speed.clients import Stage  # noqa: E402
from tests.benchmarks.speed.figures import Figure  # noqa: E402
from tests.benchmarks.speed.pairing import idle_tick  # noqa: E402
from tests.benchmarks.speed.slow_link import slow_link  # noqa: E402
from tests.harness.club import Celery  # noqa: E402
from tests.harness.programs import Postgres, Redis, new_database  # noqa: E402

IN_PROCESS = ("nothing", *pages.PAGES, "schema", "refetches", "pile", "pairing")
ON_SERVERS = {
    measure.__name__: measure
    for measure in (moves.load, moves.long_log, coach.coach, footprint.open_tables, footprint.idle)
} | {"slow_link": slow_link}
ON_SQLITE = {"announcement": long_writes.announcement, "deletion": long_writes.deletion}
GROUPS = {
    "pages": IN_PROCESS,
    "mail": ["mail"],
    "recovery": recovery.PARTS,
    "servers": ON_SERVERS,
    "long_writes": ON_SQLITE,
    "scale": scale.STEPS,
}
DATABASES = ("sqlite", "postgresql")


def on_server(measure, database):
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


def in_process(name, profile):
    if name == "pairing":
        return idle_tick()
    return pages.cost(name, profile=profile) if name in pages.PAGES else getattr(pages, name)()


def mail_backlog():
    with TemporaryDirectory() as folder:
        rate = mail.measure(300, folder)
    name = "Mail, over one connection's limit of 10 a second"
    yield Figure(name, rate * mail.DELAY, f"{rate:.0f} a second", at_least=mail.TARGET)


def report(console, name, figures):
    """Gives whether all were met."""
    began, verdicts = time.monotonic(), []
    for figure in figures:
        verdict = "[green]met   [/]" if figure.is_met else "[red]MISSED[/]"
        line = f"{figure.name:50} {figure.value:7.2f}  {figure.target:7}"
        console.print(f"{verdict} {line} {figure.detail}")
        verdicts.append(figure.is_met)
    console.print(f"[dim]       {name} took {time.monotonic() - began:.0f} s[/]")
    return all(verdicts)


def main():
    parts = [part for group in GROUPS.values() for part in group]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.speed", description=__doc__)
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument(
        "--only", nargs="+", choices=dict.fromkeys([*GROUPS, *parts]), default=parts
    )
    parser.add_argument("--matches", type=int, default=200_000, help="in the large club of `scale`")
    parser.add_argument("--profile", action="store_true", help="a page's queries and functions")
    args = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    chosen = [part for name in args.only for part in GROUPS.get(name, [name])]
    console, met = Console(highlight=False, soft_wrap=True), True
    for name in filter(IN_PROCESS.__contains__, chosen):
        met &= report(console, name, in_process(name, args.profile))
    if "mail" in chosen:
        met &= report(console, "mail", mail_backlog())
    if killed := [part for part in chosen if part in recovery.PARTS]:
        met &= report(console, "recovery", recovery.recovery(killed))
    for database in [args.database] if args.database else DATABASES:
        known = ON_SERVERS | (ON_SQLITE if database == "sqlite" else {})
        measures = {name: known[name] for name in chosen if name in known}
        if steps := [step for step in chosen if step in scale.STEPS]:
            measures["scale"] = partial(scale.scale, size=args.matches, steps=steps)
        if measures:
            console.rule(database)
        for name, measure in measures.items():
            met &= report(console, name, on_server(measure, database))
    return not met


sys.exit(main())
