// One request at a time redraws the table, and it is sent again until the club answers.
//
// That is safe: a move names the version that it was made at, and the answer is always the table as
// it is. The earlier copies stay on their way, so a slow connection gets its answer too.
import { showBusy, submitterOf } from "../../js/forms/taps.js";
import { reconnect } from "../../js/watch-stream.js";
import { startPlay } from "./motion.js";

const NOTICED = 400;
const AGAIN = 2500;
const EAGER_COPIES = 12; // about a live turn's worth, and then at a quarter of the pace
const MOST_IN_FLIGHT = 3; // of the six connections that a browser allows
let pending;

export const isPlaying = () => pending?.verb === "post";
const redraws = ({ target }) => ["table", "main"].includes(target?.id);
const show = (state) => (document.body.dataset.request = state);

function begin({ elt, xhr, target, requestConfig }) {
  const { verb, path, formData, headers } = requestConfig;
  const isRefresh = elt.id === "table";
  pending = { verb, path, formData, headers, target, isRefresh, xhrs: [xhr], copies: 0 };
  pending.timers = [setTimeout(sendAgain, AGAIN)];
  if (isRefresh) return;
  queueMicrotask(() => startPlay(formData.get("action"))); // it measures the page, so the request goes first
  pending.release = showBusy(submitterOf(elt) ?? elt);
  pending.timers.push(setTimeout(show, NOTICED, "sending"));
}

function showTrouble() {
  pending.timers.splice(1).forEach(clearTimeout);
  show(pending.verb === "get" ? "lost" : "resending");
}

function sendAgain() {
  const { verb, path, formData, target, timers, xhrs } = pending;
  showTrouble();
  clearTimeout(timers[0]);
  timers[0] = setTimeout(sendAgain, ++pending.copies < EAGER_COPIES ? AGAIN : 4 * AGAIN);
  if (xhrs.length >= MOST_IN_FLIGHT) xhrs.shift().abort();
  // htmx sends one request at a time for an element, so each copy has its own.
  const source = Object.assign(document.createElement("span"), { className: "copy", hidden: true });
  document.body.append(source);
  const sent = htmx.ajax(verb, path, { source, target, values: formData, swap: "outerHTML" });
  sent.catch(() => {}).finally(() => source.remove());
}

function end(answered) {
  const { timers, xhrs, release } = pending;
  pending = null;
  timers.forEach(clearTimeout);
  xhrs.filter((xhr) => xhr !== answered).forEach((xhr) => xhr.abort());
  release?.();
  delete document.body.dataset.request;
}

// An answer that was slow may be old, and what held it up has probably broken the stream too.
function catchUp() {
  htmx.trigger("#table", "changed");
  reconnect();
}

// A copy is the same sending to the server, so that time is not given twice.
addEventListener("htmx:configRequest", ({ detail: { elt, headers } }) => {
  if (elt.matches(".copy")) Object.assign(headers, pending.headers);
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { detail } = event;
  if (!redraws(detail)) return;
  if (detail.elt.matches(".copy")) return void pending.xhrs.push(detail.xhr);
  // Nothing overtakes a move, and a tap overtakes anything else.
  if (pending && (pending.verb !== "get" || detail.elt.id === "table")) return event.preventDefault();
  if (pending) end();
  begin(detail);
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  if (!pending?.xhrs.includes(xhr)) return;
  if (xhr.status >= 500) {
    event.preventDefault();
    return showTrouble();
  }
  const { isRefresh, verb, copies } = pending;
  end(xhr);
  if (copies && verb !== "get" && xhr.status < 400) setTimeout(catchUp);
  if (xhr.status >= 400 && xhr.status !== 401 && !isRefresh) htmx.trigger("#table", "changed");
});

document.body.addEventListener("htmx:sendError", (event) => {
  if (!pending?.xhrs.includes(event.detail.xhr)) return;
  event.stopPropagation(); // the page's usual advice is to try again
  showTrouble();
});

addEventListener("online", () => pending && sendAgain());
