// Small comforts on the account's pages, each hidden until it works.
import "../js/copy.js";

const show = document.querySelector("[data-show-password]");
if (show) {
  const fields = document.querySelectorAll("[type=password]");
  const reveal = (shown) => fields.forEach((field) => (field.type = shown ? "text" : "password"));
  show.hidden = false;
  show.addEventListener("change", ({ target }) => reveal(target.checked));
  // A browser would remember a text field, and offer it to the next person.
  show.closest("form").addEventListener("submit", () => reveal(false));
}

const take = document.querySelector("[data-device-zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (take && take.form.time_zone.value !== zone) {
  take.hidden = false;
  take.addEventListener("click", () => {
    take.form.time_zone.add(new Option(zone, zone, false, true));
    take.form.requestSubmit();
  });
}

// Reloading the page must not make a second token.
if (document.getElementById("to-copy")) history.replaceState(null, "", location.href);
