// Counts, in the tab's title and on the app's icon, the turns that wait.

const counter = () => document.getElementById("turns-waiting");
export const recount = () => counter()?.dispatchEvent(new CustomEvent("recount"));

function showCount() {
  const count = Number(counter()?.dataset.count ?? 0);
  const title = document.title.replace(/^\(\d+\) /, "");
  document.title = count ? `(${count}) ${title}` : title;
  navigator.setAppBadge?.(count).catch(() => {});
}

export function countTurns() {
  showCount();
  document.addEventListener("htmx:afterSettle", showCount);
  document.addEventListener("visibilitychange", () => document.hidden || recount());
  // A table brings the new count along with itself.
  document.addEventListener("changed", ({ target }) => target.closest(".room") || recount(), true);
}
