// What was typed outlasts a trip to the sign-in page, the end of a match, and a form that never arrives.
//
// A draft is a whole form that holds words. The tab keeps it until the club has taken the form, or
// until it is back in its place.
import { toast } from "../toast.js";
import { reveal } from "./errors.js";

const DRAFTS = "drafts";
const TYPED = "textarea, input:is(:not([type]), [type=text], [type=email], [type=url], [type=number])";
const SECRET = /password|^code$|^csrfmiddlewaretoken$/;
const isSecret = (form, name) => SECRET.test(name) || form.elements.namedItem(name)?.type === "password";
const here = () => location.pathname;
const kept = () => JSON.parse(sessionStorage.getItem(DRAFTS)) ?? [];
const keep = (drafts) => sessionStorage.setItem(DRAFTS, JSON.stringify(drafts));
const actionOf = (form) => form.getAttribute("action") || here() + location.search;
const forms = () => [...document.querySelectorAll("form[method=post]")];
const boxesOf = (form) => [...form.querySelectorAll(TYPED)].filter(({ name }) => name && !SECRET.test(name));

function draftOf(form, sending) {
  const isSent = form === sending?.target;
  const boxes = boxesOf(form).filter((box) => box.value.trim());
  const changed = boxes.filter((box) => box.value !== box.defaultValue);
  // A form that was refused once comes back with the player's words as its defaults.
  if (!(isSent ? boxes : changed).length) return [];
  return {
    page: here(),
    action: actionOf(form),
    fields: [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !isSecret(form, name)),
    box: (changed[0] ?? boxes[0]).name,
    drawer: form.closest("details[id][open]")?.id,
    isSent,
    isOnItsWay: Boolean(sending),
  };
}

export function keepDrafts(sending) {
  const drafts = forms().flatMap((form) => draftOf(form, sending));
  const isReplaced = (old) => drafts.some(({ action }) => action === old.action);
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

// A drawer may fetch its form only when it is opened, so a draft waits until it has a place.
function restore(draft) {
  const form = formFor(draft);
  if (form) fillIn(form, draft);
  if (form && draft.isSent && !draft.isOnItsWay) toast(document.body.dataset.unsent);
  return form;
}

const restoreDrafts = () => kept().length && keep(kept().filter((draft) => !restore(draft)));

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
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    leaving = true;
    keepDrafts(event);
  });
  addEventListener("load", takeUpDrafts); // by when the page's own scripts listen
}
