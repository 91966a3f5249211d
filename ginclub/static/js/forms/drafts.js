// What was typed outlasts a trip to the sign-in page, the end of a match, and a form that never arrives.
//
// A draft is a whole form that holds words. The tab keeps it until the club has taken the form, or
// until it is back in its place.
import { toast } from "../toast.js";
import { reveal } from "./errors.js";

const DRAFTS = "drafts";
const TYPED = "textarea, input:is(:not([type]), [type=text], [type=email], [type=url], [type=number])";
const SECRET = /password|^code$|^csrfmiddlewaretoken$/;
const here = () => location.pathname;
const kept = () => JSON.parse(sessionStorage.getItem(DRAFTS)) ?? [];
const keep = (drafts) => sessionStorage.setItem(DRAFTS, JSON.stringify(drafts));
const actionOf = (form) => new URL(form.getAttribute("action") ?? "", location).pathname;
const forms = () => [...document.querySelectorAll("form[method=post]")];
const boxesOf = (form) => [...form.querySelectorAll(TYPED)].filter(({ name }) => name && !SECRET.test(name));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function draftOf(form, sending) {
  const isSent = form === sending?.target;
  const boxes = boxesOf(form).filter((box) => box.value.trim());
  const changed = boxes.filter((box) => box.value !== box.defaultValue);
  // A form that was refused once comes back with the player's words as its defaults.
  if (!(isSent ? boxes : changed).length) return [];
  const pressed = isSent && sending.submitter?.name ? [[sending.submitter.name, sending.submitter.value]] : [];
  const fields = [...new FormData(form), ...pressed];
  return {
    page: here(),
    action: actionOf(form),
    fields: fields.filter(([name, value]) => typeof value === "string" && !SECRET.test(name)),
    box: (changed[0] ?? boxes[0]).name,
    words: changed.map((box) => box.value).join("\n"),
    drawer: form.closest("details[id][open]")?.id,
    isSent,
    isOnItsWay: Boolean(sending),
  };
}

function keepDrafts(sending) {
  const drafts = forms().flatMap((form) => draftOf(form, sending));
  const isReplaced = (old) => drafts.some(({ page, action }) => page === old.page && action === old.action);
  const isPast = (old) => sending && old.isOnItsWay; // the player has gone on to another form
  keep([...kept().filter((old) => !isReplaced(old) && !isPast(old)), ...drafts]);
}

function formFor({ action, box }) {
  const isFor = (form) => [actionOf(form), form.dataset.takesDraftOf].includes(action);
  return forms().find((form) => isFor(form) && boxesOf(form).some(({ name }) => name === box));
}

function fillIn(form, { fields, box }) {
  for (const field of form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file])")) {
    const values = fields.filter(([name]) => name === field.name).map(([, value]) => value);
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = values.includes(field.value);
    else if (values.length) field.value = values[0];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  reveal(boxesOf(form).find(({ name }) => name === box));
}

// For a form that no address brings back, such as the second of two steps.
function offerToSend({ action, fields, words }) {
  const { unsent, sendNow } = document.body.dataset;
  const token = document.querySelector("[name=csrfmiddlewaretoken]").cloneNode();
  const form = make("form", { className: "unsent note stack tight", method: "post", action });
  form.append(make("p", { textContent: unsent }), make("p", { className: "words", textContent: words }), token);
  form.append(...fields.map(([name, value]) => make("input", { type: "hidden", name, value })));
  form.append(make("button", { className: "button primary small", textContent: sendNow }));
  document.querySelector("main").before(form);
}

// A drawer may fetch its form only when it is opened, so a draft waits until it has a place.
function restore(draft) {
  if (draft.page !== here()) return false;
  const form = formFor(draft);
  const wasTurnedAway = draft.isSent && !draft.isOnItsWay;
  if (form) fillIn(form, draft);
  if (form && wasTurnedAway) toast(document.body.dataset.unsent);
  if (!form && wasTurnedAway) offerToSend(draft);
  return Boolean(form || wasTurnedAway);
}

const restoreDrafts = () => keep(kept().filter((draft) => !restore(draft)));

// The club redirects a form that it has taken, and draws one that it refuses with the words in it.
function settleSentDrafts() {
  if (location.hash === "#unsent") {
    history.replaceState(null, "", here() + location.search);
    return keep(kept().map((draft) => ({ ...draft, isOnItsWay: false })));
  }
  const isRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  const isTaken = isRedirected || document.querySelector(".note.success");
  const isDrawn = (draft) => draft.isSent && "posted" in document.body.dataset && formFor(draft);
  keep(kept().filter((draft) => !(draft.isOnItsWay && (isTaken || isDrawn(draft)))));
}

function takeUpDrafts() {
  settleSentDrafts();
  for (const { page, drawer, isOnItsWay } of kept()) {
    if (page === here()) document.getElementById(drawer)?.setAttribute("open", "");
    else if (!isOnItsWay) document.getElementById("words-kept")?.removeAttribute("hidden");
  }
  restoreDrafts();
}

export function guardDrafts() {
  let leaving = false;
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (!xhr.getResponseHeader("HX-Redirect")) return; // to sign in, or to a match's summary
    leaving = true;
    keepDrafts();
  });
  document.addEventListener("htmx:afterSettle", () => leaving || restoreDrafts());
  addEventListener("submit", (event) => event.defaultPrevented || keepDrafts(event));
  addEventListener("load", takeUpDrafts); // by when the page's own scripts listen
}
