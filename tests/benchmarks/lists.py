"""`python -m tests.benchmarks.lists`: the cost of a long list of members, and of the worst files.

Each is given to a real server. The memory is the server's peak plus that of the process that reads
a workbook, which this one starts again by itself to measure it. Linux only.
"""

import base64
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.accounts import peak_mib
from tests.harness.club import Club
from tests.harness.programs import free_port
from tests.lobby.organiser.workbooks import with_rows, workbook

MIB = 2**20
READER_PEAK = """
import os, resource, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
import django; django.setup()
from contextlib import suppress
from ginclub.errors import ClubError
from lobby.organiser.newcomers.tables import tables_in
with suppress(ClubError):
    tables_in(sys.stdin.buffer.read())
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def rows_of(cell, across, down):
    return (b"<row>" + cell * across + b"</row>") * down


WORST = {
    "4 million empty cells": lambda: with_rows(rows_of(b"<c/>", 4000, 1000)),
    "60 million empty cells": lambda: with_rows(rows_of(b"<c/>", 2000, 30_000)),
    "Two cells, 79 million apart": lambda: workbook({"A1": "Anna", "CA1000000": "?"}),
    "Two cells, 6 million apart": lambda: workbook({"A1": "Anna", "F1000000": "?"}),
    "A million filled cells": lambda: with_rows(rows_of(b"<c><v>1</v></c>", 200, 5000)),
    "A cell of 300 MiB": lambda: with_rows(
        rows_of(b'<c t="inlineStr"><is><t>' + b"a" * 300 * MIB + b"</t></is></c>", 1, 1)
    ),
    "Most cells that are read": lambda: with_rows(
        rows_of(b'<c t="inlineStr"><is><t>a@b c</t></is></c>', 49, 4999)
    ),
    "Text: 3 million empty lines": lambda: b"Anna" + b"\n" * (3 * MIB - 2000),
    "Text: 3 million commas": lambda: b"Anna" + b"," * (3 * MIB - 2000),
    "Text: most cells that are read": lambda: (
        b"Name,Email\n" + (b"a b c d e f," * 49 + b"\n") * 4999
    ),
}


def give(club, admin, content, **body):
    began, body["file"] = time.monotonic(), base64.b64encode(content).decode()
    answer = admin.http.post(f"{club.url}/api/v1/organiser/newcomers/", json=body, timeout=600)
    return answer.json(), time.monotonic() - began


def measure_long_lists(club, admin):
    print("| Members | To check | To add |\n|---|---|---|")
    give(club, admin, b"Anna")  # loads the code
    times = []
    for count in (500, 5000):
        people = (
            [f"Лесная {n} из {count}", "Анна", f"a{count}.{n}@example.org"] for n in range(count)
        )
        book = workbook([["Фамилия", "Имя", "Почта"], *people])
        times.append([])
        for dry_run in (True, False):
            answer, spent = give(club, admin, book, dry_run=dry_run)
            assert [row["status"] for row in answer["rows"]] == ["new"] * count
            times[-1].append(spent)
        print(f"| {count:,} | {times[-1][0]:.1f} s | {times[-1][1]:.1f} s |")
    print("| Ratio |", *(f"{long / short:.1f} |" for short, long in zip(*times, strict=True)))


def measure_worst_files(club, admin):
    print("\n| File | Size | Answer | Time | Peak memory |\n|---|---|---|---|---|")
    for name, make in WORST.items():
        answer, spent = give(club, admin, content := make(), dry_run=True)
        command = [sys.executable, "-c", READER_PEAK]
        reader = float(subprocess.run(command, input=content, capture_output=True).stdout)
        outcome = answer["error"]["code"] if "error" in answer else "read"
        print(
            f"| {name} | {len(content) // 1024:,} KiB | {outcome} | {spent:.1f} s "
            f"| {peak_mib(club) + reader:.0f} MiB |"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # No mail server is there, so that the figures hold no sending.
        club = Club(scratch, EMAIL_URL=f"smtp://127.0.0.1:{free_port()}")
        try:
            club.start()
            [admin] = club.members("olga", admin=True)
            measure_worst_files(club, admin)
            measure_long_lists(club, admin)
        finally:
            club.stop()
