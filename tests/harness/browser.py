"""Chromium, as a visitor or a signed-in member of a real club."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
BY_COLOUR = ["color-contrast", "link-in-text-block"]  # all of axe's rules that a theme can break
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",  # emulating one takes more time than the pages do
]


def chromium_path(*, whole=False):
    """By choice the headless shell: the whole browser spends seconds on windows nobody sees."""
    names = [os.environ.get("CHROMIUM", ""), "" if whole else "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Visitors:
    """Opens a separate browser profile for each call, and collects what goes wrong in them."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []

    def __call__(self, club, member=None, **options):
        defaults = {"viewport": PHONE, "locale": "en-GB", "timezone_id": "Europe/Berlin"}
        context = self.browser.new_context(base_url=club.url, **defaults | options)
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._note_policy_violation)
        if member:
            context.add_cookies([{"name": "sessionid", "value": member.session, "url": club.url}])
        self.contexts.append(context)
        return context.new_page()

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def assert_accessible(page):
    """axe-core finds nothing and nothing sticks out sideways, in light and in dark."""
    axe = Axe()
    for scheme, rules in (("dark", {"runOnly": BY_COLOUR}), ("light", {})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        if page.evaluate("'axe' in window"):
            axe.axe_script = ""  # it takes longer to load than to run
        # Without `preload`, axe fetches no stylesheets of its own against the page's policy.
        found = axe.run(page, options={"resultTypes": ["violations"], "preload": False} | rules)
        assert not found.violations_count, f"{page.url}, {scheme}\n{found.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def first_load(page, path):
    """The bytes that came over the wire for each URL, headers included."""
    finished = []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto(path)
    page.wait_for_timeout(1000)  # for what the page's scripts fetch
    sizes = {request.url: request.sizes() for request in list(finished)}
    return {url: s["responseHeadersSize"] + s["responseBodySize"] for url, s in sizes.items()}
