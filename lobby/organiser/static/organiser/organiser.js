// Small comforts on the organiser's pages, each hidden until it works.
import "../js/copy.js";

const printing = document.querySelector("[data-print]");
if (printing) {
  printing.hidden = false;
  printing.addEventListener("click", () => print());
}

// A long list is added a part at a time.
document.querySelector("[data-goes-on]")?.submit();
