"""`ginclub replay` as a process of its own."""

import json
import os
import pty
import resource
import subprocess
import sys
from contextlib import suppress

from games.review.checking.files import LONGEST
from games.rules.record import MOST_ENTRIES
from tests.cases import FOLDER, cases
from tests.harness.club import ROOT

MEMORY = 600 * 2**20
CPU_SECONDS = 40


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def start(data, *arguments, encoding_of_output="utf-8", **streams):
    environment = {"GINCLUB_DATA": str(data), "TERM": "xterm", "LANG": "C.UTF-8"}
    environment["PYTHONIOENCODING"] = encoding_of_output
    command = [sys.executable, ROOT / "manage.py", "replay", *arguments]
    return subprocess.Popen(command, env=environment, preexec_fn=cap, **streams)


def test_standard_input_past_every_limit_is_refused_under_a_cap_and_with_no_data(tmp_path):
    sound = cases("records")[0]
    lines = {
        "too_large": "[" + "[]," * LONGEST + "[]]",
        "too_deep": "[" * (LONGEST - 1),
        "too_many_entries": json.dumps({"entries": [{}] * (MOST_ENTRIES + 1)}),
        "not_an_object": "[" + "[]," * (LONGEST // 3 - 2) + "[]]",  # the most memory a line can ask
        None: json.dumps(sound),
    }
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = start(tmp_path / "data", "-", "--json", **pipes)
    out, err = process.communicate("\n".join(lines.values()).encode())
    printed = [json.loads(line) for line in out.splitlines()]
    assert (process.returncode, err) == (1, b"")
    assert [line.get("error", {}).get("code") for line in printed] == list(lines)
    assert "8 million characters" in printed[0]["error"]["message"]
    assert printed[-1] == sound["expected"]
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["catalogs"]


def test_a_terminal_shows_progress_while_the_results_go_to_a_file(tmp_path):
    screen, terminal = pty.openpty()
    with (tmp_path / "out").open("wb") as out:
        arguments = (FOLDER / "records.jsonl", "--json")
        process = start(tmp_path / "data", *arguments, stdout=out, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
        while piece := reader.read(4096):  # Linux ends a terminal with an error
            shown += piece
    assert process.wait() == 0
    assert b"100%" in shown
    printed = [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]
    assert printed == [case["expected"] for case in cases("records")]


def test_letters_that_the_terminal_lacks_are_escaped(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    process = start(tmp_path / "data", "-", "--language=en", encoding_of_output="ascii", **pipes)
    out, _ = process.communicate('{"entries": [], "players": ["Я", "b"]}'.encode("utf-16"))
    assert (process.returncode, out.splitlines()[0]) == (0, rb"Record 1: \u042f \u2014 b")
