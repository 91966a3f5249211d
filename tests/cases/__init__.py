"""Hands, showdowns and whole matches, with results that an exhaustive search computed."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent


def cases(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]
