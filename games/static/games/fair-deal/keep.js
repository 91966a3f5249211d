// Adds this browser's randomness to a form marked `data-fair-deal`, and keeps a note of it.
import { submitterOf } from "../../js/forms/taps.js";
import { ask, ifAble, keep, notes } from "./notes.js";

const SENT = "fair-deal-sent";
const REST_MS = 5000; // after which a form whose answer never came may be sent again
const waiting = new WeakSet();

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function addRandomness(form, commitment, hosting) {
  // A second try sends the same randomness, so it does not matter which of the two arrives.
  const unspent = (note) => !note.match && !note.invitation;
  const earlier = notes().find((n) => n.commitment === commitment && n.hosting === hosting && unspent(n));
  const note = (commitment && earlier) || { entropy: randomHex(), commitment, hosting, at: Date.now() };
  form.elements.entropy.value = note.entropy;
  keepAndFollow(note);
}

function keepAndFollow(note) {
  keep(note);
  const sent = { entropy: note.entropy, from: location.href.split("#")[0] };
  ifAble(() => sessionStorage.setItem(SENT, JSON.stringify(sent)));
}

async function host(form, button) {
  waiting.add(form);
  // The club must be bound to its secret before it can learn the randomness.
  const me = await ask("/next-commitment/");
  addRandomness(form, me?.next_commitment ?? null, true);
  if (!form.isConnected) {
    // The page refreshed itself meanwhile, and only a form in the document can be sent.
    form.hidden = true;
    document.body.append(form);
  }
  (button?.form === form ? button : form.querySelector("button")).click();
  setTimeout(() => waiting.delete(form), REST_MS);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  const commitment = form.dataset.sharedDeal;
  // The deal of the day takes no randomness, so its commitment stands in as the note's key.
  if (commitment) keepAndFollow({ entropy: commitment, commitment, shared: true, at: Date.now() });
  if (!form.matches("[data-fair-deal]") || !form.elements.entropy) return;
  // Sent again unchanged, a form gets its first answer. Fresh randomness would make a second match.
  if (form.elements.entropy.value) return;
  if (form.dataset.fairDeal) {
    addRandomness(form, form.dataset.fairDeal, false);
  } else {
    event.preventDefault();
    if (!waiting.has(form)) host(form, submitterOf(form));
  }
});

// A page that is come back to starts a new match, whose secret must not know its randomness.
addEventListener("pageshow", ({ persisted }) => persisted && forgetRandomness());

function forgetRandomness() {
  for (const field of document.querySelectorAll("[data-fair-deal] [name=entropy]")) field.value = "";
}

// The note is tied to wherever the form led, so that a record with another commitment and other
// randomness is caught, and is not taken for a match that this browser never saw.
function bindToLanding() {
  const sent = ifAble(() => JSON.parse(sessionStorage.getItem(SENT)));
  if (!sent) return;
  sessionStorage.removeItem(SENT);
  const [, place, id] = location.pathname.match(/^\/(invitations|matches)\/([\w-]+)\/$/) ?? [];
  const redirected = performance.getEntriesByType("navigation")[0]?.redirectCount > 0;
  if (!id || !redirected || document.referrer !== sent.from) return;
  const field = place === "matches" ? "match" : "invitation";
  const all = notes();
  const note = all.find(({ entropy }) => entropy === sent.entropy);
  if (!note) return;
  // A guest sent back to the invitation was not seated. A host may be led to an older table,
  // opened from another browser, and that must not look like cheating.
  const shown = document.querySelector("[data-commitment]")?.dataset.commitment;
  if (field === "invitation" && !(note.hosting && note.commitment === shown)) return;
  if (all.some((other) => other[field] === id && other.hosting === note.hosting)) return;
  keep({ ...note, [field]: id });
}

function bindToMatch() {
  const { invitation, match } = document.querySelector("[data-invitation][data-match]")?.dataset ?? {};
  const note = match && notes().find((kept) => kept.invitation === invitation && !kept.match);
  if (note) keep({ ...note, match });
}

// Nobody sits down to a match that the club seats, so its commitment is kept from the first sight of its table.
function keepSeated() {
  const { seatedMatch: match, seatedCommitment: commitment } =
    document.querySelector("[data-seated-match]")?.dataset ?? {};
  if (!match || notes().some((note) => note.match === match)) return;
  keep({ entropy: `seated:${match}`, commitment, shared: true, match, at: Date.now() });
}

forgetRandomness();
keepSeated();
bindToLanding();
bindToMatch();
document.addEventListener("htmx:afterSettle", bindToMatch);
