// Counts, in the tab's title, the turns that wait.

const counter = () => document.getElementById("turns-waiting");
const recount = () => counter()?.dispatchEvent(new CustomEvent("recount"));

function showInTitle() {
  const count = Number(counter()?.dataset.count ?? 0);
  const title = document.title.replace(/^\(\d+\) /, "");
  document.title = count ? `(${count}) ${title}` : title;
}

export function countTurns() {
  showInTitle();
  document.addEventListener("htmx:afterSettle", showInTitle);
  document.addEventListener("visibilitychange", () => document.hidden || recount());
  // A table brings the new count along with itself.
  document.addEventListener("changed", ({ target }) => target.closest(".room") || recount(), true);
}
