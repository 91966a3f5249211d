// Two taps do what one does.
//
// The second tap of a pair would shut what the first has opened, or land on whatever has replaced
// the button, on this page or the next. So for a moment a shield lies where the first one fell.
// Controls inside [data-rapid] go without.

const PAIR_MS = 550;
const CONTROLS = "button, a[href], summary, [type=checkbox], [type=radio]";
const LAST_TAP = "last-tap";
const lastTap = () => JSON.parse(sessionStorage.getItem(LAST_TAP));
const tapOf = ({ clientX: x, clientY: y, timeStamp }) => ({ x, y, at: performance.timeOrigin + timeStamp });

function cover({ x, y, at }) {
  const left = at + PAIR_MS - (performance.timeOrigin + performance.now());
  if (left <= 0 || left > 2 * PAIR_MS) return;
  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  shield.addEventListener("click", (event) => event.stopPropagation());
  document.body.append(shield);
  setTimeout(() => shield.remove(), left);
}

function shieldTap(event) {
  if (event.detail === 0) return; // by the keyboard
  const tap = tapOf(event);
  cover(tap);
  sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
}

// A busy phone may get to the second tap only once the shield is gone, so go by when it was made.
function isSecondTap(event) {
  const [first, tap] = [lastTap(), tapOf(event)];
  if (!first || event.detail === 0) return false;
  return tap.at > first.at && tap.at - first.at < PAIR_MS - 20 && Math.hypot(tap.x - first.x, tap.y - first.y) < 24;
}

// Before iOS 15.4 a submit event does not name its button. Enter in a field clicks one too.
let pressed;
export const submitterOf = (form) => (pressed?.form === form ? pressed : null);

let passedOnTo; // a label passes its tap on to its control, as a click of its own

function onTap(event) {
  const { target } = event;
  const isPassedOn = target === passedOnTo;
  passedOnTo = null;
  if (isPassedOn) return;
  if (isSecondTap(event)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  pressed = target.closest("button");
  const own = target.closest(CONTROLS);
  passedOnTo = own ? null : target.closest("label")?.control;
  if ((own || passedOnTo?.matches(CONTROLS)) && !target.closest("[data-rapid]")) shieldTap(event);
}

// The server does a [data-once] form's work once for each number. The same form sent after its
// answer has been seen is meant anew, and gets a number of its own.
const sendings = new WeakMap();

function numberSending({ detail: { elt, formData, headers } }) {
  if (!elt.matches("[data-once]")) return;
  const body = new URLSearchParams(formData).toString();
  const last = sendings.get(elt);
  const isAgain = last?.body === body && (!last.answered || Date.now() - last.at < PAIR_MS);
  if (!isAgain) sendings.set(elt, { body, at: Date.now(), number: String(Math.random()) });
  headers["X-Sending"] = sendings.get(elt).number;
}

function noteAnswer({ detail: { elt, xhr } }) {
  if (sendings.has(elt) && xhr.status && xhr.status < 500) sendings.get(elt).answered = true;
}

// Gives the function that ends it.
export function showBusy(control) {
  control?.setAttribute("aria-busy", "true");
  return () => control?.removeAttribute("aria-busy");
}

function showSending({ defaultPrevented, target }) {
  if (!defaultPrevented) setTimeout(showBusy(submitterOf(target)), 8000); // a download leaves the page as it is
}

export function guardTaps() {
  document.addEventListener("click", onTap, true);
  document.addEventListener("htmx:configRequest", numberSending);
  document.addEventListener("htmx:afterRequest", noteAnswer);
  addEventListener("submit", showSending);
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    xhr.addEventListener("loadend", showBusy(submitterOf(requestConfig.elt)));
  });
  if (lastTap()) cover(lastTap());
}
