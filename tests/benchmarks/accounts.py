"""`python -m tests.benchmarks.accounts [MATCHES ...]`: the cost of an export.

One match to 100 is played and copied. Each export is read from a real server, whose peak memory is
compared with its peak after an export of one match. Linux only.
"""

import argparse
import os
import re
import tempfile
from pathlib import Path

from tests.harness.club import Club
from tests.harness.programs import free_port

COPY = """
from django.db import connection, transaction
from games.models import LogEntry, Match
from ginclub.accounts.models import Player
from ginclub.ids import new_id
from tests.harness.matches import new_match, play_out
north, south = Player.objects.named("north"), Player.objects.named("south")
match = Match.objects.first() or play_out(new_match(north, south))
columns = ", ".join(f'"{{f.column}}"' for f in LogEntry._meta.concrete_fields if f.name != "match")
copy = f"INSERT INTO games_logentry (match_id, {{columns}}) SELECT %s, {{columns}}"
for _ in range(Match.objects.count(), {matches}):
    with transaction.atomic(), connection.cursor() as cursor:
        original, match.pk = match.pk, new_id()
        match.save(force_insert=True)
        cursor.execute(copy + " FROM games_logentry WHERE match_id = %s", [match.pk, original])
"""


def peak_mib(club):
    status = Path(f"/proc/{club.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def cpu_seconds(club):
    fields = Path(f"/proc/{club.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure_exports(club, sizes):
    north, _south = club.members("north", "south")
    print("| Matches | Export | CPU time | Peak memory, over one match's |\n|---|---|---|---|")
    least = None
    for matches in (1, *sizes):
        club.shell(COPY.format(matches=matches), timeout=None)
        before = cpu_seconds(club)
        with north.http.get(f"{club.url}/api/v1/me/export/", stream=True, timeout=600) as answer:
            answer.raise_for_status()
            size = sum(map(len, answer.iter_content(1 << 16))) / 2**20
        least, spent = least or peak_mib(club), cpu_seconds(club) - before
        print(
            f"| {matches:,} | {size:.0f} MiB | {spent:.1f} s | {peak_mib(club) - least:.0f} MiB |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", type=int, default=[500, 5000])
    sizes = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as scratch:
        # No mail server is there, so that the figures hold no sending.
        club = Club(scratch, EMAIL_URL=f"smtp://127.0.0.1:{free_port()}")
        club.shell(
            "from ginclub.operations.upgrade import prepare_data; prepare_data()", timeout=None
        )
        try:
            club.start()
            measure_exports(club, sizes)
        finally:
            club.stop()
