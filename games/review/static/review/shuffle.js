// Scheme 1 of docs/programmers/fair-deal.md, as games/rules/fair_deal.py has it.
import { hmac, sha256 } from "./sha256.js";

const utf8 = (text) => new TextEncoder().encode(text);

export function hash(text) {
  return sha256(utf8(text)).map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function* stream({ secret, entropy }, hand) {
  const prefix = `ginclub-1:${hash(entropy[0])}:${hash(entropy[1])}`;
  for (let block = 0; ; block++) yield* hmac(utf8(secret), utf8(`${prefix}:${hand}:${block}`));
}

export function firstDealer(proof) {
  return stream(proof, 0).next().value % 2;
}

export function deck(proof, hand) {
  const cards = [..."shdc"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  const bytes = stream(proof, hand);
  for (let size = 52; size > 1; size--) {
    let byte;
    do byte = bytes.next().value;
    while (byte >= 256 - (256 % size));
    [cards[size - 1], cards[byte % size]] = [cards[byte % size], cards[size - 1]];
  }
  return cards;
}
