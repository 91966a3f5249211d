// Cards in motion: on their way as soon as they are played, and then to where the answer has them.

const STOCK = "#stock .card:last-child";
const FACES = `.hand [data-card], #upcard [data-card], .their-hand [data-card], ${STOCK}`;
const keepsStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
const nameOf = (face) => face.dataset.card ?? "stock";

// The transform that puts what lies `here` over `there`.
function over(here, there) {
  const x = there.left + there.width / 2 - (here.left + here.width / 2);
  const y = there.top + there.height / 2 - (here.top + here.height / 2);
  return `translate(${x}px, ${y}px) scale(${there.width / here.width})`;
}

function endOfHand() {
  const { left, top, width, height } = [...document.querySelectorAll(".hand .card")].pop().getBoundingClientRect();
  return { left: left + width / 2, top, width, height };
}

const WAYS = {
  draw_stock: [STOCK, endOfHand],
  draw_upcard: ["#upcard .card", endOfHand],
  discard: [".slot :checked + label .card", () => box("#upcard")],
};

// The card waits at the end of its way. One from the stock stays face down: only the club knows it.
export function startPlay(action) {
  const [selector, goal] = WAYS[action] ?? [];
  const card = selector && document.querySelector(selector);
  if (!card || keepsStill()) return;
  const lift = getComputedStyle(card).transform;
  const end = `${lift.replace("none", "")} ${over(card.getBoundingClientRect(), goal())}`;
  card.animate({ transform: [lift, end], zIndex: [5, 5] }, { duration: 240, easing: "ease-out", fill: "forwards" });
}

export function cardPlaces() {
  const faces = [...document.querySelectorAll(FACES)];
  return new Map(faces.map((face) => [nameOf(face), face.getBoundingClientRect()]));
}

// Each card slides from where it was, which takes a refused one back. After a play, a new one comes
// from the stock or from the opponent.
export function moveCards(places, { played = false } = {}) {
  if (keepsStill()) return;
  const moves = [...document.querySelectorAll(FACES)].map((face) => {
    if (played && !face.dataset.card) return [];
    const source = () => (face.closest(".hand") ? places.get("stock") : box(".backs .card:last-child"));
    return [face, face.getBoundingClientRect(), places.get(nameOf(face)) ?? (played ? source() : null)];
  });
  for (const [face, to, from] of moves) {
    if (!from?.width || !to.width || Math.hypot(from.left - to.left, from.top - to.top) < 1) continue;
    const frames = [{ transform: over(to, from), zIndex: 5, offset: 0 }];
    face.animate(frames, { duration: 280, easing: "ease-out" });
  }
}

// Another hand comes in from the side, card after card.
export function dealAnew(direction) {
  if (keepsStill()) return;
  const frames = { transform: [`translateX(${direction * 120}px) rotate(${direction * 12}deg)`, "none"], opacity: [0, 1] };
  for (const group of [".their-hand, .heap label, .buried", ".hand .card"]) {
    document.querySelectorAll(group).forEach((card, index) => {
      card.animate(frames, { duration: 260, delay: index * 16, easing: "ease-out", fill: "backwards" });
    });
  }
}
