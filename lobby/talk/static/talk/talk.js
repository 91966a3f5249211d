// Table talk: the count on the table's button, reading, and telling a screen reader of new words.
// The talk comes late, and the next match brings another, so nothing here holds on to an element.

const voice = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
document.body.append(voice);

function takeStock() {
  const state = document.querySelector("#talk-lines [data-unread]")?.dataset;
  if (!state) return;
  document.getElementById("talk-lines").classList.toggle("talk-closed", "closed" in state);
  const drawer = document.querySelector("details#talk"); // null on the talk's own page
  if (Number(state.unread) && (drawer?.open ?? true)) {
    state.unread = 0;
    // If this fails, the words only count as unread once more.
    const receipt = document.getElementById("talk-seen");
    fetch(receipt.action, { method: "POST", body: new FormData(receipt), headers: { "HX-Request": "true" } }).catch(() => {});
  }
  const count = Object.assign(document.createElement("span"), { className: "count", textContent: state.unread });
  document.getElementById("talk-unread")?.replaceChildren(...(Number(state.unread) ? [count] : []));
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const talk = target.closest(".talk");
  if (talk?.querySelector("[data-unread]:not([data-unread='0'])")) {
    voice.textContent = [...talk.querySelectorAll("li:not(.own) .words")].pop().textContent;
  }
  takeStock();
});
document.addEventListener("toggle", takeStock, { capture: true });
takeStock();

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!target.matches(".saying")) return;
  const box = target.elements.text;
  const sent = detail.requestConfig.parameters.text;
  // Whatever was typed while the message was on its way stays.
  if (detail.successful && box.value.startsWith(sent)) box.value = box.value.slice(sent.length);
});
