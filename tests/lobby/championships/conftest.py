from itertools import count
from unittest import mock

import pytest

from lobby.championships.actions import stages


@pytest.fixture(autouse=True)
def _no_sweep_went_past_a_fault():
    yield
    assert not stages.quarantine.ids()


@pytest.fixture(autouse=True)
def _the_same_deals_every_time():
    secrets = (f"{number:064x}" for number in count())
    with mock.patch.object(stages, "new_secret", side_effect=secrets):
        yield
