// Puts a ready text into the box that data-to names, where it can still be edited.
// data-adds goes after what is there. data-fills takes its place, and first puts the question in
// data-asks if that would lose typed words. data-picks ticks a choice.

function holdsTypedWords(box) {
  const ready = [...document.querySelectorAll("[data-fills]")].map(({ dataset }) => dataset.fills);
  return !["", ...ready].includes(box.value.trim());
}

document.addEventListener("click", (event) => {
  const { adds, fills, asks, to, picks } = event.target.closest("[data-to]")?.dataset ?? {};
  const box = to && document.getElementById(to);
  if (!box) return;
  event.preventDefault();
  if (asks && holdsTypedWords(box) && !confirm(asks)) return;
  if (fills) box.value = fills;
  else if (!box.value.includes(adds)) box.value = `${box.value.trim()} ${adds}`.trim();
  if (picks) document.getElementById(picks).checked = true;
  // Or the tap would seem to have sent it.
  if (adds) box.form.querySelector(".primary")?.scrollIntoView({ block: "nearest" });
});
