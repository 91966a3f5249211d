"""`python -m tests.benchmarks.backups [ROWS ...]`: the time and memory of backup and restore.

A club's log is padded to each size, backed up from SQLite, restored to PostgreSQL, and back.
"""

import argparse
import tempfile
from pathlib import Path

from tests.harness.club import Club
from tests.harness.programs import Postgres, new_database

FILL = """
from games.models import LogEntry
from ginclub.operations.upgrade import prepare_data
prepare_data()
from tests.harness.matches import new_match, play_out
from tests.harness.players import make_player
match = play_out(new_match(make_player("north"), make_player("south"), target=1))
played = list(match.log.all())
for start in range(len(played), {rows}, 10_000):
    rows = [(n, played[n % len(played)]) for n in range(start, min(start + 10_000, {rows}))]
    LogEntry.objects.bulk_create(
        LogEntry(match=match, number=n, hand=1, at=like.at, data=like.data) for n, like in rows
    )
"""

# The process reads its own peak: `getrusage` would count the parent's too.
MEASURE = """
import io, pathlib, re, time
from django.core.management import call_command
call_command({command!r}, {file!r}, stdout=io.StringIO())
peak = re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(f"{{time.process_time():.1f}} s | {{int(peak) // 1024}} MiB")
"""


def measure(rows, folder, postgres):
    first, last = Club(folder / "first"), Club(folder / "last")
    grown, file = Club(folder / "grown", DATABASE_URL=new_database(postgres.url)), folder / "file"
    first.shell(FILL.format(rows=rows), timeout=None)
    for club, command, database in (
        (first, "backup", "SQLite"),
        (grown, "restore", "PostgreSQL"),
        (grown, "backup", "PostgreSQL"),
        (last, "restore", "SQLite"),
    ):
        cost = club.shell(MEASURE.format(command=command, file=str(file)), timeout=None).strip()
        print(f"| {rows:,} | {command} | {database} | {cost} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[5000, 250_000])
    sizes = parser.parse_args().rows
    print("| Log entries | Command | Database | CPU time | Peak memory |\n|---|---|---|---|---|")
    with Postgres() as server:
        for size in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                measure(size, Path(scratch), server)
