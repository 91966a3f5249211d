"""Takes the README's picture in a club of its own: `python -m tests.browser.picture`."""

import os
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from playwright.sync_api import sync_playwright

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.browser.lived_in import furnished  # noqa: E402
from tests.harness.browser import QUIET, Visitors, chromium_path  # noqa: E402
from tests.harness.club import Club  # noqa: E402

PICTURE = Path(__file__).parents[2] / "docs" / "table.png"
HEIGHT, PHONE, DESKTOP, GAP = 760, 380, 1120, 12


def sit_down(page):
    page.locator("#play-all").click()
    page.locator(".room").wait_for()
    page.wait_for_load_state("load")


def screens(visit, club, member):
    def opened(width, **options):
        size = {"width": width, "height": HEIGHT}
        page = visit(club, member, viewport=size, reduced_motion="reduce", **options)
        page.goto("/")
        page.reload()  # the first visit tells the club the time zone
        return page

    yield opened(PHONE).screenshot()
    page = opened(DESKTOP)
    sit_down(page)
    yield page.screenshot()
    page = opened(PHONE, color_scheme="dark")
    page.goto("/me/")
    page.get_by_role("button", name="Русский").click()
    page.locator(".brand").click()
    sit_down(page)
    yield page.screenshot()


def main():
    with TemporaryDirectory() as folder, Club(folder) as club, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        shots = screens(Visitors(browser), club, furnished(club)[0])
        images = "".join(
            f'<img src="data:image/png;base64,{b64encode(s).decode()}">' for s in shots
        )
        page = browser.new_page(viewport={"width": 2 * (PHONE + GAP) + DESKTOP, "height": HEIGHT})
        page.set_content(f'<body style="display: flex; gap: {GAP}px; margin: 0">{images}')
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
