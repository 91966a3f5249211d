// The drawer of options: how the cards look takes effect as soon as it is chosen.
import "./notes.js";
import "./sound.js";

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.id !== "look") return;
  document.documentElement.classList.toggle("four-colours", form.four_colours.checked);
  document.querySelector(".room")?.classList.toggle("large-cards", form.large_cards.checked);
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id === "look" && detail.successful) document.getElementById("table")?.dispatchEvent(new CustomEvent("changed"));
});
