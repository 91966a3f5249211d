// Steps through a hand without a page load. The page holds every step, all but one hidden.

const replay = document.querySelector(".replay");
const slider = replay.querySelector("input[type=range]");
const parts = replay.querySelectorAll("[data-first]");
const buttons = replay.querySelectorAll("[data-by]");
const last = Number(slider.max);
let noting;

function addressOf(step) {
  const address = new URL(location);
  address.searchParams.set("step", Math.min(Math.max(step, 0), last));
  address.hash = "";
  return address;
}

function show(wanted) {
  slider.value = wanted; // which keeps it within the hand
  const step = slider.valueAsNumber;
  for (const part of parts) {
    part.toggleAttribute("hidden", step < Number(part.dataset.first) || step > Number(part.dataset.last));
  }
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
