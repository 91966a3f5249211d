// Small comforts on the organiser's pages, each hidden until it works.
import "../js/copy.js";

const printing = document.querySelector("[data-print]");
if (printing) {
  printing.hidden = false;
  printing.addEventListener("click", () => print());
}

// Another column, sheet or encoding shows at once.
for (const choices of document.querySelectorAll("[data-choices]")) {
  choices.addEventListener("change", ({ target }) => target.form.requestSubmit());
}

// A long list is added a part at a time.
document.querySelector("[data-goes-on]")?.submit();
