"""Playing at the table in Chromium, by what the page shows and nothing else."""

from games.rules.cards import cards_in, parse_cards
from games.rules.deadwood import least_deadwood

_READ = """() => {
  const cards = (selector) => [...document.querySelectorAll(selector)].map((c) => c.dataset.card);
  const choices = [...document.querySelectorAll(".slot:has(input)")].map((slot) => [
    Number(slot.querySelector(".after").textContent),
    slot.querySelector("input").value,
    Boolean(slot.querySelector(".knock")),
  ]);
  const upcard = document.getElementById("draw-upcard") && cards("#upcard .card")[0];
  return { hand: cards(".hand .card"), upcard, choices };
}"""


def _improves(hand, upcard):
    held = parse_cards(" ".join(hand))
    taken = held | parse_cards(upcard)
    return (
        min(least_deadwood(taken ^ 1 << card) for card in cards_in(held)) < least_deadwood(held) - 6
    )


class Fingers:
    """Works the table's controls; `at_once` does not wait out the guard against a second tap."""

    def __init__(self, page, *, at_once=False):
        self.page, self.at_once = page, at_once

    def press(self, selector):
        if self.at_once:
            self.page.evaluate("(selector) => document.querySelector(selector).click()", selector)
        else:
            self.page.locator(selector).click()

    def pick(self, card):
        self.press(f"label[for=pick-{card}]")

    def send(self, selector):
        """Press, and wait until the table has been drawn anew."""
        self.page.evaluate("document.querySelector('.play').dataset.old = ''")
        self.press(selector)
        self.page.locator(".play[data-old]").wait_for(state="detached")

    def see_showdown(self):
        self.send("button[name=hands]")

    def play(self, *, badly=False):
        """One move, for the least deadwood or the most. True if it was a knock."""
        seen = self.page.evaluate(_READ)
        if not seen["choices"]:
            takes = seen["upcard"] and not badly and _improves(seen["hand"], seen["upcard"])
            self.send("#draw-upcard" if takes else "#draw-stock, button[value=pass]")
            return False
        _, card, knocks = (max if badly else min)(seen["choices"])
        knocks = knocks and not badly
        self.pick(card)
        confirm = f".slot:has(#pick-{card})"
        self.send(f"{confirm} .knock" if knocks else f"{confirm} button")
        if knocks:
            self.send("button[value=knock]")
        return knocks


class Keys(Fingers):
    """Works the same controls by the keyboard."""

    def _reach(self, selector, key):
        for _ in range(40):
            if self.page.evaluate("(s) => document.activeElement.matches(s)", selector):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {selector}")

    def press(self, selector):
        self._reach(selector, "Tab")
        self.page.keyboard.press("Enter")

    def pick(self, card):
        self._reach(".hand input", "Tab")
        self._reach(f"#pick-{card}", "ArrowRight")
        self.page.keyboard.press("Space")


def version_at(page):
    return int(page.locator("#table").get_attribute("data-version"))


def fits_the_screen(page):
    return page.evaluate(
        """() => document.documentElement.scrollHeight <= innerHeight
              && document.documentElement.scrollWidth <= innerWidth"""
    )
