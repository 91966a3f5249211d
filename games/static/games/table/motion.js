// Shows what a redrawing of the table has changed.

const FACES = ".hand [data-card], #upcard [data-card], .their-hand [data-card]";
const keepsStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();

export function cardPlaces() {
  const faces = [...document.querySelectorAll(FACES)];
  return new Map(faces.map((face) => [face.dataset.card, face.getBoundingClientRect()]));
}

// Each card slides from where it lay.
export function moveCards(places) {
  if (keepsStill()) return;
  for (const face of document.querySelectorAll(FACES)) {
    const source = face.closest(".hand") ? "#stock" : ".backs";
    const from = places.get(face.dataset.card) ?? box(source);
    const to = face.getBoundingClientRect();
    if (!from || (from.left === to.left && from.top === to.top)) continue;
    const start = `translate(${from.left - to.left}px, ${from.top - to.top}px)`;
    const frames = { transform: [start, "none"], zIndex: [5, 5] };
    face.animate(frames, { duration: 280, easing: "ease-out" });
  }
}

// Another hand comes in from the side, card after card.
export function dealAnew(direction) {
  if (keepsStill()) return;
  const frames = { transform: [`translateX(${direction * 3}em) rotate(${direction * 12}deg)`, "none"], opacity: [0, 1] };
  for (const group of [".cloth .card:not(.chip)", ".hand .card"]) {
    document.querySelectorAll(group).forEach((card, index) => {
      card.animate(frames, { duration: 260, delay: index * 16, easing: "ease-out", fill: "backwards" });
    });
  }
}
