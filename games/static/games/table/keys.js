// Keys. A control names its own in aria-keyshortcuts, and templates/games/_keys.html lists them.
import { nudge } from "./order.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";
const isShown = (control) => control.getClientRects().length && getComputedStyle(control).visibility === "visible";

// A Russian layout has no Latin letters, so there the key's place counts.
function nameOf({ key, code }) {
  if (key === "Escape" || key === "?") return key;
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code.match(/^Key(.)$/)?.[1];
}

function press(name) {
  const controls = [...document.querySelectorAll(`.room [aria-keyshortcuts~="${name}"]`)];
  const control = controls.find((one) => name === "?" || isShown(one));
  control?.click();
  if (name === "?") control.focus();
  return control;
}

function choose(event) {
  const by = ARROWS[event.key];
  const cards = [...document.querySelectorAll(".slot input")];
  if (!cards.length) return;
  event.preventDefault();
  if (event.shiftKey) return nudge(by);
  const here = cards.findIndex((card) => card.checked);
  const card = cards[here < 0 ? (by > 0 ? 0 : cards.length - 1) : (here + by + cards.length) % cards.length];
  card.click();
  card.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const drawer = document.querySelector(".drawer[open]");
  if (key === "Escape" && drawer) {
    drawer.open = false;
    return drawer.querySelector("summary").focus();
  }
  if (drawer || target.matches(TYPING) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) return choose(event);
  // Enter on a card first chooses it, and only then confirms.
  if (key === "Enter" && target.matches(".hand input:not(:checked), #no-card")) {
    event.preventDefault();
    return target.click();
  }
  if (key === "Escape") document.getElementById("no-card")?.click();
  const name = nameOf(event);
  const isOff = /^[A-Z]$/.test(name) && document.cookie.includes("keys=off");
  if (name && !isOff && !event.repeat && press(name)) event.preventDefault();
});

document.addEventListener("change", ({ target: { id, checked } }) => {
  if (id === "letter-keys") document.cookie = `keys=${checked ? "on" : "off"}; path=/; max-age=31536000; samesite=lax`;
});
