// What was typed outlasts a trip to the sign-in page, the end of a match, and a form that never arrives.
import { toast } from "../toast.js";
import { reveal } from "./errors.js";

const DRAFTS = "drafts";
const TYPED = "textarea, input[name=text]:not([type=hidden])";
const actionOf = (form) => new URL(form.getAttribute("action") ?? "", location).pathname;

export function keepDrafts({ isOnItsWay = false } = {}) {
  const typed = [...document.querySelectorAll(TYPED)].filter((box) => box.form && box.value !== box.defaultValue);
  const drafts = typed.map((box) => ({ action: actionOf(box.form), name: box.name, value: box.value }));
  const drawers = typed.map((box) => box.closest("details[id][open]")?.id).filter(Boolean);
  if (drafts.length) sessionStorage.setItem(DRAFTS, JSON.stringify({ page: location.pathname, drafts, drawers, isOnItsWay }));
}

// The club redirects a form that it has taken.
function takeUpDrafts() {
  const kept = JSON.parse(sessionStorage.getItem(DRAFTS));
  const isRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  if (kept?.isOnItsWay && (isRedirected || document.querySelector(".note.success"))) return sessionStorage.removeItem(DRAFTS);
  if (kept) document.getElementById("words-kept")?.removeAttribute("hidden");
  if (kept?.page !== location.pathname) return;
  for (const id of kept.drawers) document.getElementById(id)?.setAttribute("open", "");
  restoreDrafts();
}

function fieldsOf(action) {
  const isFor = (form) => [actionOf(form), form.dataset.takesDraftOf].includes(action);
  const forms = [...document.forms].filter((form) => !form.matches("[data-unsent]") && isFor(form));
  return forms.flatMap((form) => [...form.elements]).filter((field) => !field.matches("button, [type=hidden]"));
}

const fieldsFor = ({ action, name }) => fieldsOf(action).filter((field) => field.name === name);

function fillIn(draft) {
  const fields = fieldsFor(draft);
  for (const field of fields) {
    if (!field.matches("[type=radio], [type=checkbox]")) field.value = draft.value;
    else if (field.value === draft.value) field.checked = true;
    if (field.matches(TYPED)) reveal(field);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return fields.length > 0;
}

// A drawer may fetch its form only when it is opened, so a draft waits until it has a place.
function restoreDrafts() {
  const kept = JSON.parse(sessionStorage.getItem(DRAFTS));
  if (kept?.page !== location.pathname) return;
  const drafts = kept.drafts.filter((draft) => !fillIn(draft));
  if (drafts.length) sessionStorage.setItem(DRAFTS, JSON.stringify({ ...kept, drafts }));
  else sessionStorage.removeItem(DRAFTS);
}

// The server keeps a whole form that it turned away, and draws it at the top of the page.
function adoptUnsentForm() {
  const unsent = document.querySelector("[data-unsent]");
  if (!unsent) return;
  const drafts = [...new FormData(unsent)].map(([name, value]) => ({ action: actionOf(unsent), name, value }));
  const words = drafts.filter(({ name }) => unsent.elements[name].matches?.(":not([type=hidden])"));
  if (!words.length || !words.every((draft) => fieldsFor(draft).length)) return;
  unsent.remove();
  // A box that was left unticked is not sent at all.
  for (const field of fieldsOf(actionOf(unsent))) if (field.type === "checkbox") field.checked = false;
  drafts.forEach(fillIn);
  toast(unsent.dataset.unsent);
}

export function guardDrafts() {
  let leaving = false;
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (!xhr.getResponseHeader("HX-Redirect")) return; // to sign in, or to a match's summary
    leaving = true;
    keepDrafts();
  });
  document.addEventListener("htmx:afterSettle", () => leaving || restoreDrafts());
  const restore = () => (adoptUnsentForm(), takeUpDrafts());
  addEventListener("submit", ({ defaultPrevented }) => defaultPrevented || keepDrafts({ isOnItsWay: true }));
  addEventListener("load", restore); // by when the page's own scripts listen
}
