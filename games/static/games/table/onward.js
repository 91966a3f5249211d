// When a turn is over, the next match takes this one's place, unless the player touches anything.
import { keepDrafts } from "../../js/forms/drafts.js";
import { hasUnsavedNotes } from "./notes.js";

const PAUSE = 1400; // to see the discard land
let timer;

const isTalking = () => Boolean(document.querySelector(".saying [name=text]")?.value.trim());
const stay = () => clearTimeout(timer);

export function goOnByItself() {
  if (!document.querySelector("[data-by-itself]")) return;
  stay();
  timer = setTimeout(() => {
    const isOccupied = hasUnsavedNotes() || isTalking() || document.querySelector(".drawer[open], .whereabouts.there");
    if (!isOccupied) document.getElementById("next-match")?.click();
  }, PAUSE);
}

addEventListener("pointerdown", ({ target }) => target.matches(".tap-shield") || stay());
addEventListener("keydown", stay);

// Whoever leaves all the same finds their words on coming back.
const keepTalk = () => isTalking() && keepDrafts();
document.addEventListener("htmx:beforeSwap", ({ detail }) => detail.target.id === "main" && keepTalk());
document.addEventListener("click", ({ target }) => target.closest("a[href]:not([hx-get])") && keepTalk());

// Leaving by a page load lets the browser ask about the notes.
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.target?.id !== "main" || !hasUnsavedNotes()) return;
  event.preventDefault();
  location.assign(event.detail.path);
});
