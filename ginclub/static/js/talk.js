// Table talk: the count on the table's button, reading, and telling a screen reader of new words.

const sheet = document.querySelector("details#talk"); // null on the talk's own page
const lines = document.getElementById("talk-lines");
const receipt = document.getElementById("talk-seen");
const voice = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
document.querySelector("main").append(voice);

const heard = () => lines.querySelectorAll("li:not(.own) .words");
let announced = heard().length;

function takeStock() {
  const state = lines.querySelector("[data-unread]").dataset;
  if (Number(state.unread) && (sheet?.open ?? true)) {
    state.unread = 0;
    // If this fails, the words only count as unread once more.
    fetch(receipt.action, { method: "POST", body: new FormData(receipt) }).catch(() => {});
  }
  const count = Object.assign(document.createElement("span"), { className: "count", textContent: state.unread });
  document.getElementById("talk-unread")?.replaceChildren(...(Number(state.unread) ? [count] : []));
}

lines.addEventListener("htmx:afterSwap", () => {
  const all = [...heard()];
  if (all.length > announced) voice.textContent = all.at(-1).textContent;
  announced = Math.max(announced, all.length);
  takeStock();
});
sheet?.addEventListener("toggle", takeStock);
takeStock();

document.querySelector(".saying")?.addEventListener("htmx:afterRequest", ({ currentTarget, detail }) => {
  const box = currentTarget.elements.text;
  const sent = detail.requestConfig.parameters.text;
  // Whatever was typed while the message was on its way stays.
  if (detail.successful && box.value.startsWith(sent)) box.value = box.value.slice(sent.length);
});
