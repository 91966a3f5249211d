// Applies the sorting and the deck's colours as soon as they are chosen.

export function followLook() {
  const form = document.getElementById("look");
  form.addEventListener("change", async () => {
    document.documentElement.classList.toggle("four-colours", form.four_colours.checked);
    await fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" });
    document.getElementById("table").dispatchEvent(new CustomEvent("changed"));
  });
}
