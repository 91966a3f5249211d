// What a screen reader is told: each change of the table, and on request the whole position.

const CARDS = ".heap, .their-hand, .hand legend, .grip, .hand-count p";
const SHOWDOWN = ".outcome > *";
const all = (selector) => [...document.querySelectorAll(`#table :is(${selector})`)];
const told = () => all("#spoken p").map(({ textContent }) => textContent);
let heard = [];

function words(node) {
  if (!(node instanceof Element)) return node.textContent;
  if (node.matches("[aria-hidden], [hidden], noscript, summary.heap, #hint")) return "";
  if (node.matches("[role=img]")) return ` ${node.getAttribute("aria-label")} `;
  return [node.getAttribute("aria-label") ?? "", ...[...node.childNodes].map(words)].join(" ");
}

const tidy = (text) => text.replace(/\s+/g, " ").replace(/ ([.,:])/g, "$1").trim();
export const wordsOf = (element) => tidy(words(element));
const read = (selector) => all(selector).map(wordsOf);
const match = () => [document.getElementById("spoken").dataset.match, ...read("#score > summary, .games > span")];

// A new element each time, so that the same words are said again.
export function announce(...parts) {
  const sentences = parts.map(tidy).filter(Boolean).map((part) => (/[.!?]$/.test(part) ? part : `${part}.`));
  if (!sentences.length) return;
  const line = Object.assign(document.createElement("p"), { textContent: sentences.join(" ") });
  document.getElementById("announcer").replaceChildren(line);
}

export function announceChange({ elsewhere, anotherHand }) {
  const news = told().filter((part) => anotherHand || !heard.includes(part));
  heard = told();
  if (!anotherHand) return announce(...news);
  announce(...(elsewhere ? match() : []), ...read(SHOWDOWN), ...news, ...read(CARDS));
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "say") return;
  announce(...match(), ...read(SHOWDOWN), ...told(), ...read(".due"), ...read(`${CARDS}, .shown, .preview .spread`));
});
