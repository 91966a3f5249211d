// Small comforts on the organiser's pages, each hidden until it works.

const printing = document.querySelector("[data-print]");
if (printing) {
  printing.hidden = false;
  printing.addEventListener("click", () => print());
}

const copy = document.querySelector("[data-copy]");
if (copy) {
  copy.hidden = !navigator.clipboard;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById("link").textContent);
    copy.textContent = copy.dataset.copy;
  });
}

// A long list is added a part at a time.
document.querySelector("[data-goes-on]")?.submit();
