// Passing on a link or a line to share: by a [data-copy] button, and a [data-share] if there is one.
import { toast } from "./toast.js";

const link = document.querySelector("#link, #share-line");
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
}

if (link && share) {
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    navigator.share({ text: share.dataset.share, url: link.value }).catch(() => {}); // dismissed
  });
}
