// Keeps a page up to date over one event stream.
//
// An element with data-watch="kind:key" gets a `changed` event whenever the server's stamp for that
// place differs from its data-stamp. The stream is also how the club knows that a player is looking,
// so it closes while the tab is hidden, unless an element has data-watch-hidden.

const SILENCE = 40_000; // the server says something at least every 15 seconds
// After a break a page may be stale under the same stamp: an outage moves deadlines, days turn.
let doubted = new Set();
const told = new Map();
let source, timer;
let watching = "";
let failures = 0;

const watchers = () => [...document.querySelectorAll("[data-watch]")];

function wanted() {
  if (document.hidden && !document.querySelector("[data-watch-hidden]")) return "";
  const places = new Set(watchers().map((element) => `watch=${element.dataset.watch}`));
  return [...places].sort().join("&");
}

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

function disconnect() {
  if (source) doubted = new Set(watchers().map((element) => element.dataset.watch));
  source?.close();
  clearTimeout(timer);
  watching = "";
}

function connect() {
  disconnect();
  watching = wanted();
  if (!watching) return;
  source = new EventSource(`/events/?${watching}`);
  source.onmessage = ({ data }) => {
    failures = 0;
    delete document.body.dataset.disconnected;
    clearTimeout(timer);
    timer = setTimeout(connect, SILENCE);
    const [place, ...stamp] = data.split(" ");
    tell(place, stamp.join(" "));
  };
  source.onerror = () => {
    source.close();
    clearTimeout(timer);
    if (++failures > 1) document.body.dataset.disconnected = "";
    timer = setTimeout(connect, Math.min(failures, 4) * (500 + Math.random() * 500));
  };
}

export function watchPage() {
  const follow = () => wanted() === watching || connect();
  document.addEventListener("visibilitychange", follow);
  document.addEventListener("htmx:afterSettle", follow);
  document.addEventListener("htmx:afterSettle", () => setTimeout(tellSuccessors));
  document.addEventListener("htmx:sendError", () => failures || setTimeout(connect, 1000));
  addEventListener("online", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}
