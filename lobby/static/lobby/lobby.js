// The lobby's pages: passing on a link, waiting for a guest, going on to the table, and picking a name.
import "../js/copy.js";

// The host's own tap changes the invitation too, and reloading would cancel where it leads.
let leaving = false;
document.addEventListener("submit", () => (leaving = true));
document.querySelector("[data-invitation]")?.addEventListener("changed", () => {
  if (!leaving) location.reload();
});

const table = document.querySelector("[data-go-at-once]");
if (table) location.replace(table.href);

document.getElementById("suggestions")?.addEventListener("click", (event) => {
  const name = event.target.dataset.name;
  if (!name) return;
  event.preventDefault();
  const box = event.currentTarget.closest("form").elements.opponent;
  box.value = name;
  event.currentTarget.replaceChildren();
});
