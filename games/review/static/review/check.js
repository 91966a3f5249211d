// "Check this deal": the record's proof, against what this browser kept.
import { ask, keep, notes } from "../games/fair-deal/notes.js";
import { deck, firstDealer, hash } from "./shuffle.js";

const MOST_INVITATIONS = 20;
const page = document.querySelector("[data-check]");
const match = page.dataset.check;

// An entry does not name its hand: it is the oldest open one that waits for its seat.
function dealsFollow({ entries, fair_deal: proof }) {
  let [dealer, dealt, open, played] = [firstDealer(proof), 0, [], null];
  for (const { action, seat, ...entry } of entries) {
    if (action === "deal") {
      if (entry.dealer !== dealer || String(entry.deck) !== String(deck(proof, ++dealt))) return false;
      // A deal that follows a play takes the place of that play's hand.
      open = [...open.filter((hand) => hand !== played), { dealer, turn: 1 - dealer }];
      [dealer, played] = [1 - dealer, null];
    } else if (["pass", "discard", "knock"].includes(action)) {
      played = open.find((hand) => hand.turn === seat);
      if (!played) return false;
      played.turn = 1 - seat;
      dealer = action === "knock" ? 1 - played.dealer : played.dealer; // it stays after a void hand
    }
  }
  return proof.scheme === 1 && dealt > 0;
}

async function findNote(proof) {
  const all = notes();
  const loose = all.filter((note) => !note.match);
  const found =
    all.find((note) => note.match === match) ??
    loose.find((note) => proof.entropy.includes(note.entropy)) ??
    loose.find((note) => note.invitation && note.commitment === proof.commitment);
  if (found) return found;
  // A host may never have gone back to the invitation, so ask which of them became this match.
  const hosted = loose.filter((note) => note.invitation).slice(0, MOST_INVITATIONS);
  const answers = await Promise.all(hosted.map((note) => ask(`/api/v1/invitations/${note.invitation}/`)));
  return hosted.find((_, i) => answers[i]?.match === match);
}

// Each finding is true, false, or null where this browser cannot tell.
function examine(record, note) {
  const proof = record.fair_deal;
  const withClubPlayer = "clubPlayer" in page.dataset;
  // One who asks for any partner may be seated as a guest, under that table's commitment.
  const seatedElsewhere = note?.hosting && !note.invitation && !withClubPlayer && proof.entropy[1] === note.entropy;
  return {
    secret: hash(proof.secret) === proof.commitment,
    decks: dealsFollow(record),
    commitment: note?.commitment && !seatedElsewhere ? note.commitment === proof.commitment : null,
    entropy: note && !note.shared ? proof.entropy.slice(0, 2).includes(note.entropy) : null,
    // Nobody adds randomness to the deal of the day, or where the club did the seating.
    shared: note?.shared ? proof.entropy.join("") === "" : null,
    // With randomness of its own, added last, the club could try deals until it liked one.
    program: withClubPlayer ? proof.entropy[1] === "" : null,
  };
}

function verdictOn(findings) {
  if (Object.values(findings).includes(false)) return "failed";
  if (findings.entropy === null && findings.commitment) return "shared";
  if (findings.entropy === null) return "nothing-kept";
  return findings.commitment ? "fair" : "unseen";
}

function announce(verdict) {
  for (const text of page.querySelectorAll("[data-verdict]")) text.hidden = text.dataset.verdict !== verdict;
}

function show(findings, note) {
  const list = page.querySelector(".findings");
  const tags = { true: ["yes", "tag good"], false: ["no", "tag bad"], null: ["unknown", "tag"] };
  for (const row of list.children) {
    const [word, className] = tags[findings[row.dataset.finding]];
    Object.assign(row.querySelector(".tag"), { textContent: list.dataset[word], className });
  }
  list.hidden = false;
  for (const code of page.querySelectorAll("[data-kept]")) code.textContent = note?.[code.dataset.kept] ?? "—";
  announce(verdictOn(findings));
}

async function check() {
  announce("checking");
  const record = await ask(`/matches/${match}/record/`);
  try {
    const note = await findNote(record.fair_deal);
    if (note) keep({ ...note, match });
    show(examine(record, note), note);
  } catch {
    announce(record ? "failed" : "unreachable"); // a record without a whole proof proves nothing
  }
}

check();
