// Slides each card from where it lay before the table was redrawn.

const FACES = ".hand [data-card], #upcard [data-card], .their-hand [data-card]";
const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();

export function cardPlaces() {
  const faces = [...document.querySelectorAll(FACES)];
  return new Map(faces.map((face) => [face.dataset.card, face.getBoundingClientRect()]));
}

export function moveCards(places) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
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
