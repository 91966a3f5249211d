// Passing on the text in #to-copy: by a [data-copy] button, and a [data-share] if there is one.
import { toast } from "./toast.js";

const source = document.getElementById("to-copy");
const copy = document.querySelector("[data-copy]");
const share = document.querySelector("[data-share]");

const text = () => source.value ?? source.textContent;
const select = () => (source.select ? source.select() : getSelection().selectAllChildren(source));

async function copyText() {
  select();
  try {
    await navigator.clipboard.writeText(text());
    toast(copy.dataset.copy);
  } catch {
    // A trial over plain http has only the older way.
    toast(document.execCommand("copy") ? copy.dataset.copy : copy.dataset.failed);
  }
}

if (source) {
  source.addEventListener("focus", select);
  copy.hidden = false;
  copy.addEventListener("click", copyText);
}
if (source && share) {
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    navigator.share({ text: share.dataset.share, url: text() }).catch(() => {}); // dismissed
  });
}
