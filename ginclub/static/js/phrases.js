// Puts a ready text into the box that data-to names, where it can still be edited.
// data-adds goes after what is there, and data-fills takes its place. data-picks ticks a choice.

document.addEventListener("click", (event) => {
  const { adds, fills, to, picks } = event.target.closest("[data-to]")?.dataset ?? {};
  const box = to && document.getElementById(to);
  if (!box) return;
  event.preventDefault();
  if (fills) box.value = fills;
  else if (!box.value.includes(adds)) box.value = `${box.value.trim()} ${adds}`.trim();
  if (picks) document.getElementById(picks).checked = true;
});
