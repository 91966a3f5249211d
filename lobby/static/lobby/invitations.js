// A new match and an invitation: picking a partner, passing on a link, and going on to the table.
import "../js/copy.js";

// The host's own tap changes the invitation too, and reloading would cancel where it leads.
let leaving = false;
document.addEventListener("submit", () => (leaving = true));
document.querySelector("[data-invitation]")?.addEventListener("changed", () => {
  if (!leaving) location.reload();
});

const table = document.querySelector("[data-go-at-once]");
if (table) location.replace(table.href);

// A picked face would win over a name that is typed after it.
const search = document.querySelector(".new-match [name=name]");
search?.addEventListener("input", () => {
  for (const face of search.form.elements.partner) face.checked = false;
});
// Enter ends the search. It must not invite before the terms are read.
search?.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});
