// Keeps a page up to date over one event stream.
//
// An element with data-watch="kind:key" gets a `changed` event whenever the server's stamp for that
// place differs from its data-stamp. The stream is also how the club knows that a player is looking,
// so it closes while the tab is hidden, unless an element has data-watch-hidden.

const SILENCE = 40_000; // the server says something at least every 15 seconds
const stamps = new Map();
let source, timer;
let watching = "";
let failures = 0;

const watchers = () => [...document.querySelectorAll("[data-watch]")];

function wanted() {
  if (document.hidden && !document.querySelector("[data-watch-hidden]")) return "";
  const places = new Set(watchers().map((element) => `watch=${element.dataset.watch}`));
  return [...places].sort().join("&");
}

function tell(place) {
  for (const element of watchers()) {
    if (element.dataset.watch === place && element.dataset.stamp !== stamps.get(place)) {
      element.dispatchEvent(new CustomEvent("changed", { detail: stamps.get(place) }));
    }
  }
}

function disconnect() {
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
    stamps.set(place, stamp.join(" "));
    tell(place);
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
  document.addEventListener("htmx:sendError", () => failures || setTimeout(connect, 1000));
  addEventListener("online", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}
