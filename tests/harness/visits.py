"""The fixture `visit`, whose Chromium stays open from one test to the next."""

from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.harness.browser import QUIET, Visitors, chromium_path
from tests.harness.programs import require

_running = ExitStack()


@cache
def _playwright():
    _running.callback(_playwright.cache_clear)
    _running.callback(_chromium.cache_clear)
    return _running.enter_context(sync_playwright())


@cache
def _chromium(path):
    return _playwright().chromium.launch(executable_path=path, args=QUIET)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        # While Playwright's event loop runs, Django refuses to query.
        if nextitem is None or "visit" not in nextitem.fixturenames:
            _running.close()


@pytest.fixture
def visit(request):
    """`visit(club, member)` is a page in a browser of that member's own, at a phone's size."""
    path = require(chromium_path(whole="whole_browser" in request.keywords), "Chromium")
    visitors = Visitors(_chromium(path))
    yield visitors
    visitors.close()
    assert not visitors.faults
