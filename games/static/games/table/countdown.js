// Counts on the server's time, so that a phone whose own clock is wrong shows the right figure.
import { announce } from "./speech.js";

const URGENT = 10;
const SETTLED = 2000; // by when the clock has dealt with a missed deadline
let timer;

export function runCountdown() {
  clearInterval(timer);
  const face = document.getElementById("countdown");
  if (!face) return;
  const { deadline, now, from, hurry } = face.dataset;
  const end = Date.now() + Date.parse(deadline) - Date.parse(now);
  let askAt = Math.max(end, Date.now()) + SETTLED;

  function tick() {
    // What the clock has done must not wait on an event stream that may have died.
    if (Date.now() >= askAt) {
      askAt = Infinity;
      htmx.trigger("#table", "changed");
    }
    const left = Math.max(0, Math.floor((end - Date.now()) / 1000));
    face.hidden = left > Number(from);
    if (hurry && left === URGENT && !face.matches(".urgent")) announce(hurry);
    face.classList.toggle("urgent", left <= URGENT);
    face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
  tick();
  timer = setInterval(tick, 250);
}
