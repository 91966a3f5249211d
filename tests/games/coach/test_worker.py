from unittest import mock

import pytest

from games.coach import worker


@pytest.mark.parametrize(("late_by", "pauses"), [([0], 1), ([0.004, 0], 2), ([0.004] * 9, 5)])
def test_the_coach_rests_longer_while_other_threads_have_work(late_by, pauses):
    readings = [moment for late in late_by for moment in (0, worker.PAUSE + late)]
    with mock.patch.object(worker, "time") as time:
        time.monotonic.side_effect = readings
        worker.rest()
    assert time.sleep.call_count == pauses
