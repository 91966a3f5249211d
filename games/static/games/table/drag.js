// Dragging a card: along the hand, out of it onto the pile, or into it from the stock or the pile.
//
// A drop only presses the button that taps would. While a card is held nothing changes in the
// document, since a phone loses track of a finger whose element is moved.
import { cardPlaces, moveCards } from "./motion.js";
import { moveTo, slots, withMoved } from "./order.js";
import { isPlaying } from "./requests.js";

const SHAKE = 12; // in pixels: a tap that moves less is still a tap
const grip = (slot) => slot.querySelector(".grip");
const shift = (element, x, y) => (element.style.transform = `translate(${x}px, ${y}px)`);
let drag;
let droppedAt = -Infinity;

function isOver(selector, { clientX: x, clientY: y }, margin) {
  return [...document.querySelectorAll(selector)].some((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
  });
}

// The others make way at the place that is nearest to the finger.
function makeWay(event) {
  const { slot, boxes } = drag;
  const distances = boxes.map(({ x, y, width, height }) => {
    return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
  });
  const all = slots();
  drag.place = isOver(".hand", event, 24) ? distances.indexOf(Math.min(...distances)) : all.indexOf(slot);
  withMoved(slot, drag.place).forEach((other, place) => {
    const [from, to] = [boxes[all.indexOf(other)], boxes[place]];
    if (other !== slot) shift(grip(other), to.x - from.x, to.y - from.y);
  });
}

function putDown({ piece, slot, place }) {
  const places = cardPlaces();
  document.getElementById("table").classList.remove("dragging", "dropping");
  piece.classList.remove("dragged");
  for (const element of [piece, ...slots().map(grip)]) element.style.transform = "";
  if (slot && place !== slots().indexOf(slot)) moveTo(slot, place);
  moveCards(places);
}

document.addEventListener("pointerdown", ({ target, button, isPrimary, clientX: x, clientY: y }) => {
  const label = target.closest(".grip, .unpick, .heap label[for]");
  if (!label?.closest("#table") || button || !isPrimary || isPlaying()) return;
  const slot = label.closest(".slot");
  const play = slot ? slot.querySelector("[value=discard]") : label.control;
  drag = { slot, play, piece: slot ? grip(slot) : label.lastElementChild, x, y };
});

document.addEventListener("pointermove", (event) => {
  if (!drag?.piece.isConnected || !event.isPrimary) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.boxes && Math.hypot(x, y) < SHAKE) return;
  drag.boxes ??= slots().map((slot) => slot.getBoundingClientRect());
  drag.plays = Boolean(drag.play) && isOver(drag.slot ? "#upcard, .buried" : ".own", event, 12);
  const { classList } = document.getElementById("table");
  classList.add("dragging");
  classList.toggle("dropping", drag.plays && Boolean(drag.slot));
  drag.piece.classList.add("dragged");
  shift(drag.piece, x, y);
  if (drag.slot) makeWay(event);
});

// News waits until the card is put down.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!drag?.boxes || detail.target.id !== "table") return;
  detail.shouldSwap = false;
  drag.keptNewsBack = true;
});

function drop({ type, isPrimary, timeStamp }) {
  if (!isPrimary) return;
  const dropped = drag;
  drag = null;
  if (dropped?.keptNewsBack) setTimeout(htmx.trigger, 0, "#table", "changed");
  if (!dropped?.boxes || !dropped.piece.isConnected) return;
  droppedAt = timeStamp;
  if (type === "pointercancel") return putDown({ piece: dropped.piece });
  if (!dropped.plays) return putDown(dropped);
  dropped.slot?.querySelector("input").click();
  dropped.play.click();
}
document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);

// The browser takes the end of a drag for a click on the card.
function swallow(event) {
  if (!event.isTrusted || event.timeStamp - droppedAt > 50) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", swallow, true);
