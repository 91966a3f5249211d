// The player's own order of a hand. It shows at once, and the club is told until it has heard.
import { cardPlaces, moveCards } from "./motion.js";
import { announce, wordsOf } from "./speech.js";

const AGAIN = 3000;
const form = () => document.querySelector("form.own");
const handShown = () => `${form().dataset.arrange}#${form().elements.hand.value}`;
const codeOf = (slot) => slot.querySelector("[data-card]").dataset.card;
export const slots = () => [...document.querySelectorAll(".slot")];

const made = new Map(); // on this page: an answer may have left the club before it heard of them
const unsaved = new Map();
let isSaving = false;

async function save() {
  if (isSaving) return;
  isSaving = true;
  while (unsaved.size) {
    const [[hand, body]] = unsaved;
    const asked = fetch(hand, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true });
    const pause = new Promise((resolve) => setTimeout(resolve, AGAIN));
    const answer = await Promise.race([asked.catch(() => pause), pause]);
    if (!answer || answer.status >= 500) await pause;
    else if (unsaved.get(hand) === body) unsaved.delete(hand);
  }
  isSaving = false;
}

function layOut(ordered) {
  const focused = document.activeElement;
  const rowBreak = form().querySelector(".row-break");
  const middle = Math.ceil(ordered.length / 2);
  rowBreak.before(...ordered.slice(0, middle));
  rowBreak.after(...ordered.slice(middle));
  ordered.forEach((slot) => slot.classList.remove("apart"));
  form().classList.remove("seven-across");
  form().elements.order.value = ordered.map(codeOf).join(" ");
  focused?.focus({ preventScroll: true });
}

export function withMoved(slot, place) {
  const ordered = slots().filter((other) => other !== slot);
  ordered.splice(place, 0, slot);
  return ordered;
}

export function moveTo(slot, place) {
  layOut(withMoved(slot, place));
  const { csrfmiddlewaretoken, hand, order } = form().elements;
  made.set(handShown(), slots().map(codeOf));
  unsaved.set(handShown(), new URLSearchParams([csrfmiddlewaretoken, hand, order].map((f) => [f.name, f.value])));
  save();
  announce(`${wordsOf(slot.querySelector(".card"))} ${place + 1}/${slots().length}`);
}

export function nudge(by) {
  const slot = document.querySelector(".slot :checked")?.parentElement;
  const place = slots().indexOf(slot) + by;
  if (!slot || !slots()[place]) return;
  const places = cardPlaces();
  moveTo(slot, place);
  moveCards(places);
}

export function restoreOrder() {
  const codes = form() && made.get(handShown());
  if (!codes) return;
  const placeOf = (slot) => (codes.includes(codeOf(slot)) ? codes.indexOf(codeOf(slot)) : codes.length);
  layOut(slots().sort((a, b) => placeOf(a) - placeOf(b)));
  made.set(handShown(), slots().map(codeOf));
}

document.addEventListener("click", (event) => {
  const { name, value } = event.target.closest(".arranging button") ?? {};
  if (name === "sort") [made, unsaved].forEach((orders) => orders.delete(handShown()));
  if (name !== "side") return;
  event.preventDefault();
  nudge(value === "left" ? -1 : 1);
});
