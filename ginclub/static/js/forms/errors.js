// A refused form shows why, wherever on the page that is.

export function reveal(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  element.scrollIntoView({ block: "center" });
}

export function showFirstError() {
  const error = document.querySelector("main :is(.errorlist, .note.error[role=alert])");
  if (!error) return;
  reveal(error);
  error.closest(".field, fieldset")?.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
}
