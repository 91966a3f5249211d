// Enlivens the table, which the server draws and which also works as plain forms.
import { runCountdown } from "./countdown.js";
import { followLook } from "./look.js";
import { cardPlaces, moveCards } from "./motion.js";
import { chime } from "./sound.js";

const SETTLING = 300;
const table = () => document.getElementById("table");
let before;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "table") return;
  const focused = document.activeElement;
  before = {
    version: table().dataset.version,
    mine: table().classList.contains("mine"),
    places: cardPlaces(),
    drawer: table().querySelector(".drawer[open]")?.id,
    hadFocus: table().contains(focused),
    unfocused: focused === document.body,
  };
});

document.addEventListener("htmx:afterSettle", () => {
  if (!before) return;
  const was = before;
  const now = table();
  before = null;

  const played = now.dataset.version !== was.version;
  const wantsFocus = was.hadFocus || (played && was.unfocused);
  if (was.drawer) document.getElementById(was.drawer)?.toggleAttribute("open", true);
  else if (wantsFocus && !now.contains(document.activeElement)) focusNextStep(now);
  announce(now.querySelector("#spoken").textContent.replace(/\s+/g, " ").trim());
  runCountdown();

  if (!played) return;
  now.classList.add("settling");
  setTimeout(() => now.classList.remove("settling"), SETTLING);
  moveCards(was.places);
  if (now.classList.contains("mine") && !was.mine) chime();
});

function focusNextStep(now) {
  const candidates = [".hand :checked", "[data-focus]", ".hand input"];
  const next = candidates.map((selector) => now.querySelector(selector)).find(Boolean);
  next?.focus({ preventScroll: true });
}

function announce(text) {
  const announcer = document.getElementById("announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}

document.addEventListener("keydown", (event) => {
  const drawer = document.querySelector(".drawer[open]");
  if (event.key === "Escape" && drawer) {
    drawer.open = false;
    drawer.querySelector("summary").focus();
  }
  // Enter on a card first selects it, and only then confirms.
  if (event.key === "Enter" && event.target.matches(".hand input:not(:checked)")) {
    event.preventDefault();
    event.target.checked = true;
  }
});

runCountdown();
followLook();
