// Keeps a page up to date over an event stream.
//
// An element with data-watch="kind:key" gets a `changed` event whenever the server's stamp for that
// place differs from its data-stamp. The stream is also how the club knows that a player is looking,
// so a hidden tab watches nothing.
//
// An element with data-watch-closely cannot wait. It is watched in a hidden tab too, notices a
// silent stream within seconds, and fetches itself for as long as the stream is broken.
import { reconnect, watch } from "./watch-stream.js";

// After a break a page may be stale under the same stamp: an outage moves deadlines, days turn.
let doubted = new Set();
const told = new Map();

const watchers = () => [...document.querySelectorAll("[data-watch]")];
const isClose = (element) => element.hasAttribute("data-watch-closely");
const places = () => [...new Set(watchers().map((element) => element.dataset.watch))].sort();

function tell(place, stamp) {
  const behind = doubted.delete(place);
  for (const element of watchers()) {
    if (element.dataset.watch === place && (behind || element.dataset.stamp !== stamp)) {
      told.set(element, stamp);
      element.dispatchEvent(new CustomEvent("changed"));
    }
  }
}

// An element may be replaced by an answer that left the server before its news did.
function tellSuccessors() {
  for (const [element, stamp] of [...told]) {
    if (element.isConnected) continue;
    told.delete(element);
    const heir = watchers().find(({ dataset }) => dataset.watch === element.dataset.watch);
    if (heir && heir.dataset.stamp !== stamp) heir.dispatchEvent(new CustomEvent("changed"));
  }
}

function onNews({ place, stamp, broken, silent }) {
  document.body.toggleAttribute("data-disconnected", Boolean(broken > 1 || silent));
  if (!broken) return tell(place, stamp);
  doubted = new Set(places());
  for (const element of watchers()) {
    if (silent || isClose(element)) element.dispatchEvent(new CustomEvent("changed"));
  }
}

function rest() {
  doubted = new Set(places());
  watch([], false, onNews);
}

function follow() {
  const closely = watchers().some(isClose);
  if (document.hidden && !closely) rest();
  else watch(places(), closely, onNews);
}

export function watchPage() {
  document.addEventListener("visibilitychange", follow);
  document.addEventListener("htmx:afterSettle", follow);
  document.addEventListener("htmx:afterSettle", () => setTimeout(tellSuccessors));
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => setTimeout(reconnect, 1000));
  }
  addEventListener("online", reconnect);
  addEventListener("pagehide", rest);
  addEventListener("pageshow", ({ persisted }) => persisted && follow());
  follow();
}
