// Two taps do what one does.
//
// The second tap of a pair lands on whatever has replaced the button, on this page or the next. So
// for a moment a shield lies where the first one fell. Controls inside [data-rapid] go without.

const PAIR_MS = 550;
const LAST_TAP = "last-tap";

function shield({ x, y, at }) {
  const left = at + PAIR_MS - Date.now();
  if (left <= 0 || left > PAIR_MS) return;
  const cover = Object.assign(document.createElement("div"), { className: "tap-shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  cover.addEventListener("click", (event) => event.stopPropagation());
  document.body.append(cover);
  setTimeout(() => cover.remove(), left);
}

function onTap({ target, detail, clientX: x, clientY: y }) {
  const byKeyboard = detail === 0;
  if (byKeyboard || !target.closest("button, a[href]") || target.closest("[data-rapid]")) return;
  const tap = { x, y, at: Date.now() };
  shield(tap);
  sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
}

// The server answers a form that it has had as it did before. On a page that stays open, the same
// form sent after its answer has been seen is meant anew, and gets a number of its own.
const sendings = new WeakMap();

function numberSending({ detail: { elt, verb, formData, headers } }) {
  if (verb === "get") return;
  const body = new URLSearchParams(formData).toString();
  const last = sendings.get(elt);
  const isAgain = last?.body === body && (!last.answered || Date.now() - last.at < PAIR_MS);
  if (!isAgain) sendings.set(elt, { body, at: Date.now(), number: String(Math.random()) });
  headers["X-Sending"] = sendings.get(elt).number;
}

function noteAnswer({ detail: { elt, xhr } }) {
  if (sendings.has(elt) && xhr.status && xhr.status < 500) sendings.get(elt).answered = true;
}

function showSending({ defaultPrevented, submitter }) {
  if (defaultPrevented || !submitter) return;
  submitter.ariaBusy = "true";
  setTimeout(() => (submitter.ariaBusy = null), 8000); // a download leaves the page as it is
}

export function guardTaps() {
  document.addEventListener("click", onTap, true);
  document.addEventListener("htmx:configRequest", numberSending);
  document.addEventListener("htmx:afterRequest", noteAnswer);
  addEventListener("submit", showSending);
  const before = JSON.parse(sessionStorage.getItem(LAST_TAP));
  if (before) shield(before);
}
