export function toast(text) {
  const note = document.createElement("p");
  note.textContent = text;
  document.querySelector(".toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 5000);
}
