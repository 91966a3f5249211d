import pytest
from django.conf import settings

from ginclub.web.handling import Handling, Pool, handling_of


@pytest.mark.parametrize("path", ["/matches/abc/move/", "/api/v1/matches/abc/moves/"])
def test_the_clock_waits_for_a_move_however_it_is_sent(path):
    assert handling_of(path).takes_moves


@pytest.mark.parametrize("path", ["/settings/export/", "/api/v1/me/export/"])
def test_an_export_runs_off_the_threads_that_take_moves(path):
    assert handling_of(path).pool is Pool.LONG


@pytest.mark.parametrize("path", ["/status/", "/api/v1/status/", "/setup/mail/"])
def test_a_silent_mail_server_holds_no_thread_that_takes_moves(path):
    assert handling_of(path).pool is Pool.LONG


def test_only_a_view_for_files_takes_a_large_body():
    assert handling_of("/organiser/add/").largest_body == settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    assert handling_of("/accounts/login/") == handling_of("/no/such/page") == Handling()


@pytest.mark.parametrize("path", ["/healthz", "/metrics"])
def test_a_monitor_has_a_thread_of_its_own(path):
    assert handling_of(path).pool is Pool.MONITORS
