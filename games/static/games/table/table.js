// Enlivens the table, which the server draws and which also works as plain forms.
import { runCountdown } from "./countdown.js";
import "./drag.js";
import "./keys.js";
import { cardPlaces, dealAnew, moveCards } from "./motion.js";
import { goOnByItself } from "./onward.js";
import "./options.js";
import { restoreOrder } from "./order.js";
import "./requests.js";
import { chime } from "./sound.js";
import { announceChange } from "./speech.js";

const SETTLING = 300;
// A finger may be on its way to "Next match" or "To the lobby" when a card's button takes that place.
const SETTLING_UNAWARES = 1000;
const table = () => document.getElementById("table");
let before;

function state() {
  const now = table();
  const { version, hand } = now.dataset;
  const showdown = now.querySelector("[name=hands]")?.value;
  return { url: now.closest(".room").dataset.url, version, hand, showdown, mine: now.matches(".mine") };
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!["table", "main"].includes(detail.target.id) || !detail.shouldSwap) return;
  const focused = document.activeElement;
  const isRefresh = detail.requestConfig.path === table().getAttribute("hx-get");
  before = {
    ...state(),
    places: cardPlaces(),
    hadWayOn: !table().matches(".mine") && Boolean(table().querySelector(".idle a")),
    // What the server chooses in answer to a tap stands. A refresh must choose nothing.
    chosen: isRefresh ? chosen() : [],
    drawer: table().querySelector(".drawer[open]")?.id,
    scrolled: document.getElementById("story").scrollTop,
    hadFocus: table().contains(focused),
    unfocused: focused === document.body || focused.id === "say",
    focusedId: focused.id,
    asked: !isRefresh,
  };
  // Losing the focus in the middle of the swap would lay out the old table and the new side by side.
  if (before.hadFocus) focused.blur();
});

const chosen = () => [...table().querySelectorAll(":checked")].map(({ name, value }) => ({ name, value }));

document.addEventListener("htmx:afterSettle", () => {
  if (!before) return;
  const [was, now] = [before, state()];
  before = null;

  const elsewhere = now.url !== was.url;
  const played = elsewhere || now.version !== was.version;
  // Classes come first, and then what measures the page, so that it is laid out once.
  table().classList.toggle("fresh", elsewhere || now.showdown !== was.showdown);
  if (played) settle(was.hadWayOn && now.mine ? SETTLING_UNAWARES : SETTLING);
  if (elsewhere) history.replaceState(null, "", now.url);
  else restore(was, played);
  restoreOrder();
  enliven();
  announceChange({ elsewhere, anotherHand: elsewhere || now.hand !== was.hand || now.showdown !== was.showdown });
  if (elsewhere || now.hand !== was.hand) dealAnew(!played && Number(now.hand) < Number(was.hand) ? -1 : 1);
  else moveCards(was.places, { played });

  const wantsFocus = was.hadFocus || (was.unfocused && (played || was.asked));
  if (wantsFocus && !was.drawer) focusNextStep(was);
  goOnByItself();
  if (played && now.mine && !was.mine && table().hasAttribute("data-watch-closely")) chime();
});

function settle(time) {
  const { classList } = table();
  classList.add("settling");
  setTimeout(() => classList.remove("settling"), time);
}

function restore(was, played) {
  const drawer = document.getElementById(was.drawer);
  drawer?.toggleAttribute("open", true);
  if (was.hadFocus) drawer?.querySelector("summary").focus({ preventScroll: true });
  if (was.scrolled) document.getElementById("story").scrollTop = was.scrolled;
  for (const { name, value } of played ? [] : was.chosen) {
    const same = [...table().querySelectorAll(`[type=radio][name=${name}]`)].find((input) => input.value === value);
    if (same) same.checked = true;
  }
}

function focusNextStep({ hadFocus, focusedId }) {
  const candidates = [".slot :checked", "[data-focus]", ".hand input", "#next-match", ".idle a"];
  const same = hadFocus && document.getElementById(focusedId);
  const next = same || candidates.map((selector) => table().querySelector(selector)).find(Boolean);
  next?.focus({ preventScroll: true });
}

// CSS cannot tell from above that a card is chosen.
const markChoice = () => table().classList.toggle("choosing", Boolean(table().querySelector(":checked ~ .confirm")));
document.addEventListener("change", markChoice);

function enliven() {
  for (const id of ["say", "keys"]) document.getElementById(id).hidden = false;
  markChoice();
  runCountdown();
}

table().classList.add("fresh");
enliven();
