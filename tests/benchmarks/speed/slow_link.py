"""A turn of five hands in Chromium, over a link whose round trip is 300 ms."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from statistics import median
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from tests.benchmarks.speed.figures import Figure
from tests.harness.browser import QUIET, Visitors, chromium_path
from tests.harness.matches import sit_down

ROUND_TRIP, HANDS = 0.3, 5
PRESS_MS = 60  # as a finger does. A tap of no length would wait a frame behind its own start
PAUSE_MS = 700  # between taps: the cards come to rest, and any further request shows

# From the tap, the milliseconds to the first frame in which a card has moved, to the answer, and
# to the first frame of the new table.
STOPWATCH = """() => {
  const frame = () => new Promise(requestAnimationFrame);
  const table = document.getElementById("table");
  const cards = [...table.querySelectorAll(":is(.hand, .heap) .card")];
  const places = () => cards.map((card) => card.getBoundingClientRect().top).join();
  const before = places();
  window.timed = new Promise((resolve) => addEventListener("pointerup", resolve, { once: true }))
    .then(async ({ timeStamp }) => {
      do await frame(); while (places() === before);
      const moved = performance.now() - timeStamp;
      while (table.isConnected) await frame();
      await new Promise((painted) => setTimeout(painted));
      const drawn = performance.now() - timeStamp;
      const asked = performance.getEntriesByType("resource")
        .filter(({ name }) => name.endsWith("/move/"));
      return [moved, asked.pop().responseEnd - timeStamp, drawn];
    });
}"""


async def _carry(reader, writer):
    """Each piece arrives half a round trip after it left, however many are on their way."""
    later = asyncio.get_running_loop().call_later
    with suppress(ConnectionError):
        while piece := await reader.read(2**16):
            later(ROUND_TRIP / 2, writer.write, piece)
    later(ROUND_TRIP / 2, writer.close)


@contextmanager
def _far_away(port):
    async def join(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_carry(near_reader, far_writer), _carry(far_reader, near_writer))

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(join, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    finally:
        loop.call_soon_threadsafe(server.close)


def _tap(page, selector):
    box, touches = page.locator(selector).bounding_box(), page.context.new_cdp_session(page)
    middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touches.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [middle]})
    page.wait_for_timeout(PRESS_MS)
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def _waiting_in_every_hand(members):
    match = sit_down(*members, rules={"hands_at_once": HANDS})
    path = f"matches/{match['id']}/"
    while {"action": "draw_stock"} not in members[match["turn"]].get(path).json()["legal"]:
        passing = {"action": "pass", "version": match["version"]}
        match = members[match["turn"]].post(f"{path}moves/", passing).json()
    return members[match["turn"]], path


def slow_link(new_stage):
    stage = new_stage()
    player, path = _waiting_in_every_hand(stage.members("north", "south"))
    times, requests = [], []
    with _far_away(stage.port) as club, sync_playwright() as playwright:
        visit = Visitors(playwright.chromium.launch(executable_path=chromium_path(), args=QUIET))
        page = visit(club, player, has_touch=True)
        page.goto(f"/{path}")
        page.wait_for_timeout(2 * PAUSE_MS)
        page.on("request", lambda request: requests.append(request))

        def play(selector):
            page.evaluate(STOPWATCH)
            _tap(page, selector)
            times.append(page.evaluate("timed"))
            page.wait_for_timeout(PAUSE_MS)

        for _ in range(HANDS):
            play("#draw-stock, #draw-upcard >> nth=0")
            page.locator("label.grip").last.tap()
            page.wait_for_timeout(PAUSE_MS)
            play(".slot:has(:checked) button")
        assert not page.locator("#table.mine").count(), "the turn is not over"
        asked = sum(request.resource_type in ("xhr", "fetch") for request in requests)
        visit.close()
    moved, answered, drawn = zip(*times, strict=True)
    detail = f"worst of {len(times)}; median {median(moved):.0f}"
    yield Figure("Milliseconds until a tapped card moves", max(moved), detail, at_most=100)
    yield Figure("Requests for a play", asked / len(times), at_most=1)
    detail = f"medians: answered in {median(answered):.0f} ms, drawn in {median(drawn):.0f}"
    trips = median(drawn) / 1000 / ROUND_TRIP
    yield Figure("Round trips until a play is drawn", trips, detail, at_most=1.25)
