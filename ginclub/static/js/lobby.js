// The lobby's pages: passing on a link, waiting for a guest, going on to the table, and picking a name.
import { toast } from "./toast.js";

const link = document.querySelector("#link");
const copy = document.querySelector("[data-copy]");
const share = document.querySelector("[data-share]");

async function copyLink() {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    toast(copy.dataset.copy);
  } catch {
    // A trial over plain http has only the older way.
    toast(document.execCommand("copy") ? copy.dataset.copy : copy.dataset.failed);
  }
}

if (link) {
  link.addEventListener("focus", () => link.select());
  copy.hidden = false;
  copy.addEventListener("click", copyLink);
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    navigator.share({ text: share.dataset.share, url: link.value }).catch(() => {}); // dismissed
  });
}

// The host's own tap changes the invitation too, and reloading would cancel where it leads.
let leaving = false;
document.addEventListener("submit", () => (leaving = true));
document.querySelector("[data-invitation]")?.addEventListener("changed", () => {
  if (!leaving) location.reload();
});

const table = document.querySelector("[data-go-at-once]");
if (table) location.replace(table.href);

document.getElementById("suggestions")?.addEventListener("click", (event) => {
  const name = event.target.dataset.name;
  if (!name) return;
  event.preventDefault();
  const box = event.currentTarget.closest("form").elements.opponent;
  box.value = name;
  event.currentTarget.replaceChildren();
});
