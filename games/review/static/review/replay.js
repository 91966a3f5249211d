// Steps through a hand without a page load. The page lists every scene, and the faces of its cards.

const replay = document.querySelector(".replay");
const slider = replay.querySelector("input[type=range]");
const board = replay.querySelector(".replay-board");
const { scenes, holdings, xs } = JSON.parse(document.getElementById("scenes").textContent);
const faces = document.getElementById("faces").content;
const buttons = replay.querySelectorAll("[data-by]");
const last = Number(slider.max);
let noting;

function addressOf(step) {
  const address = new URL(location);
  address.searchParams.set("step", Math.min(Math.max(step, 0), last));
  address.hash = "";
  return address;
}

function face(card) {
  const name = "A23456789TJQK"[card % 13] + "shdc"[Math.floor(card / 13)];
  return faces.querySelector(`[data-card="${name}"]`).cloneNode(true);
}

function drawHolding(place, [groups, deadwood], drawn) {
  place.querySelector("p > span > b").textContent = deadwood;
  place.querySelector(".spread").replaceChildren(...groups.map(([kind, cards]) => {
    const group = document.createElement("span");
    group.className = `cards ${kind}`;
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", board.getAttribute(`data-${kind}`));
    group.append(...cards.map(face));
    group.children[cards.indexOf(drawn)]?.classList.add("just-drawn");
    return group;
  }));
}

function draw(step) {
  const [sentence, comment, held, drawn, stock, pile, knockCard] = scenes[step];
  board.querySelectorAll(".holding").forEach((place, side) => drawHolding(place, holdings[held[side]], drawn));
  board.querySelector("[data-stock]").textContent = stock;
  board.querySelector(".discards .cards").replaceChildren(...pile.map(face));
  board.querySelector(".knocked .cards").replaceChildren(...(knockCard === null ? [] : [face(knockCard)]));
  replay.querySelector("[data-sentence]").textContent = sentence;
  Object.assign(replay.querySelector("[data-comment]"), { textContent: comment, hidden: !comment });
  for (const part of replay.querySelectorAll("[data-at-end]")) part.hidden = step < last;
  replay.querySelector("#deadwood .cursor").setAttribute("d", `M${xs[step]} 6V130`);
}

function show(wanted) {
  slider.value = wanted; // which keeps it within the hand
  const step = slider.valueAsNumber;
  draw(step);
  for (const button of buttons) {
    const to = step + Number(button.dataset.by);
    button.href = addressOf(to);
    button.setAttribute("aria-disabled", to < 0 || to > last);
  }
  // Browsers limit how often the address may change, and a dragged slider would pass the limit.
  clearTimeout(noting);
  noting = setTimeout(() => history.replaceState(null, "", addressOf(step)), 300);
}

const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

replay.addEventListener("click", (event) => {
  const link = event.target.closest("[data-by], [data-step]");
  if (!link || modified(event)) return;
  event.preventDefault();
  if (link.dataset.by) return show(slider.valueAsNumber + Number(link.dataset.by));
  show(link.dataset.step);
  replay.querySelector("#board").scrollIntoView({ block: "nearest" });
  slider.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || modified(event) || event.target === slider) return;
  event.preventDefault();
  show(slider.valueAsNumber + by);
});

slider.addEventListener("input", () => show(slider.value));
slider.disabled = false;
show(slider.value);
replay.querySelector(".hands [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
