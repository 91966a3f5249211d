"""The owner's choices, which a process keeps in memory."""

import math

import pytest

from ginclub.state import config


@pytest.fixture(autouse=True)
def _no_choices_left_over(monkeypatch):
    """They are read again only after a change, so that no test counts a query by chance."""
    monkeypatch.setattr(config, "FRESH_FOR", math.inf)
    vars(config.config).update(_config=config.Config({}), _stale_at=math.inf)
