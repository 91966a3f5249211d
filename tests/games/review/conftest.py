import io
import json
from dataclasses import dataclass

import pytest
from django.core.management import call_command


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def codes(self):
        return [line.get("error", {}).get("code") for line in self.lines]


@pytest.fixture
def replay(tmp_path):
    """Runs `ginclub replay` on a file of these bytes, this text or this record."""

    def run(content, *options):
        text = json.dumps(content) if isinstance(content, dict) else content
        path = tmp_path / "records.json"
        if text is not None:
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        out, err, status = io.StringIO(), io.StringIO(), 0
        try:
            call_command("replay", str(path), "--language=en", *options, stdout=out, stderr=err)
        except SystemExit as stop:
            status = stop.code
        return Run(status, out.getvalue(), err.getvalue())

    return run
