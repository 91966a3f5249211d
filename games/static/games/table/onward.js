// When a turn is over, the next match takes this one's place, unless the player touches anything.
import { hasUnsavedNotes } from "./notes.js";

const PAUSE = 1400; // to see the discard land
let timer;

const stay = () => clearTimeout(timer);

export function goOnByItself() {
  if (!document.querySelector("[data-by-itself]")) return;
  stay();
  timer = setTimeout(() => {
    const isOccupied = hasUnsavedNotes() || document.querySelector(".drawer[open], .whereabouts.there");
    if (!isOccupied) document.getElementById("next-match")?.click();
  }, PAUSE);
}

addEventListener("pointerdown", ({ target }) => target.matches(".tap-shield") || stay());
addEventListener("keydown", stay);

// Leaving by a page load lets the browser ask about the notes.
document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.target?.id !== "main" || !hasUnsavedNotes()) return;
  event.preventDefault();
  location.assign(event.detail.path);
});
