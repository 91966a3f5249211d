// Private notes say "Saved" only of what is saved, and keep trying until it is.

const PAUSE = 3000;
const form = () => document.getElementById("notebook");
let timer;

function say(state) {
  const status = document.getElementById("notes-saved");
  status.textContent = status.dataset[state];
  form().toggleAttribute("data-unsaved", state !== "saved");
}

export const hasUnsavedNotes = () => Boolean(form()?.hasAttribute("data-unsaved"));
const saveAgain = () => hasUnsavedNotes() && htmx.trigger(form(), "again");

document.addEventListener("input", ({ target }) => target.id === "notes" && say("saving"));

document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr, requestConfig } }) => {
  if (target !== form() || xhr.status === 401) return;
  clearTimeout(timer);
  if (xhr.status === 204) {
    say(requestConfig.parameters.text === form().text.value ? "saved" : "saving");
  } else if (xhr.status && xhr.status < 500) {
    say("refused");
  } else {
    say("waiting");
    timer = setTimeout(saveAgain, PAUSE);
  }
});

// The form says so itself, and nobody needs to try again.
document.body.addEventListener("htmx:sendError", (event) => event.target === form() && event.stopPropagation());
// The words go along to the sign-in page.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status === 401 && form()?.removeAttribute("data-unsaved"));
addEventListener("online", saveAgain);
addEventListener("beforeunload", (event) => hasUnsavedNotes() && event.preventDefault());
