// One event stream for all of a browser's tabs: over HTTP/1.1 six of them would take every connection.
//
// Each tab tells the others which places it watches. The one that was looked at last holds the
// stream for them all, since a browser may put any other to sleep, and passes on what it hears.

const SILENCE = 40_000; // the server says something at least every 15 seconds,
const BRISK_SILENCE = 8000; // or every 3 if it is asked to be brisk
const MOST_PLACES = 40;
// Before iOS 15.4 tabs cannot talk, and each holds a stream of its own.
// eslint-disable-next-line compat/compat -- guarded
const channel = window.BroadcastChannel ? new window.BroadcastChannel("watch") : { postMessage() {} };
const me = { id: Math.random(), places: [], lookedAt: Date.now(), hidden: false, brisk: false };
const tabs = new Map();
let listener, source, timer, watchdog;
let streaming = "";
let failures = 0;

function hear(news) {
  clearTimeout(watchdog);
  if (!me.places.length) return;
  watchdog = setTimeout(takeOver, me.brisk ? BRISK_SILENCE : SILENCE, { silent: true });
  if (news) listener(news);
}

function pass(news) {
  channel.postMessage({ news, tab: me });
  hear(news);
}

function wanted() {
  for (const [id, tab] of tabs) if (Date.now() - tab.heardAt > SILENCE) tabs.delete(id);
  const watching = [me, ...tabs.values()].filter((tab) => tab.places.length);
  watching.sort((a, b) => a.hidden - b.hidden || b.lookedAt - a.lookedAt || a.id - b.id);
  if (watching[0] !== me) return "";
  const places = [...new Set(watching.flatMap((tab) => tab.places))].slice(0, MOST_PLACES);
  const pace = watching.some((tab) => tab.brisk) ? "&brisk=1" : "";
  return places.sort().map((place) => `watch=${place}`).join("&") + pace;
}

function connect() {
  source?.close();
  clearTimeout(timer);
  streaming = wanted();
  if (!streaming) return;
  source = new EventSource(`/events/?${streaming}`);
  source.onmessage = ({ data }) => {
    failures = 0;
    const [place, ...stamp] = data.split(" ");
    pass({ place, stamp: stamp.join(" ") });
    follow();
  };
  source.onerror = () => {
    source.close();
    pass({ broken: ++failures });
    timer = setTimeout(connect, Math.min(failures, 4) * (500 + Math.random() * 500));
  };
}

const follow = () => wanted() === streaming || connect();
const introduce = (asks = false) => channel.postMessage({ tab: me, asks });

// Connecting anew makes the server repeat every stamp.
function takeOver({ silent = false } = {}) {
  me.lookedAt = Date.now();
  introduce(true);
  hear({ broken: 1, silent });
  connect();
}

channel.onmessage = ({ data: { news, tab, asks } }) => {
  if (news) hear(news);
  if (tab) tabs.set(tab.id, { ...tab, heardAt: Date.now() });
  // A tab that stops answering is taken to have closed.
  if ((asks || news) && me.places.length) introduce();
  if (tab) follow();
};

// Calls `onNews` with {place, stamp}, or with {broken, silent}: how many times in a row, and how.
export function watch(places, brisk, onNews) {
  listener = onNews;
  const isNew = places.join() !== me.places.join() || document.hidden !== me.hidden;
  if (!isNew) return;
  if (!document.hidden) me.lookedAt = Date.now();
  Object.assign(me, { places, brisk, hidden: document.hidden });
  introduce(true);
  hear();
  follow();
}

export function reconnect() {
  if (me.places.length) takeOver();
}
