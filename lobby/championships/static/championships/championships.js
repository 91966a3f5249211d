// The page fetches itself as hands end. What the reader has opened or scrolled stays as it was.

let opened = [];
let scrolled = [];

document.addEventListener("htmx:beforeSwap", () => {
  opened = [...document.querySelectorAll("details[id][open]")].map((fold) => fold.id);
  scrolled = [...document.querySelectorAll(".cross-table")].map((table) => table.scrollLeft);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  document.querySelectorAll(".cross-table").forEach((table, index) => {
    table.scrollLeft = scrolled[index] ?? 0;
  });
});
