// Copying the line that tells how the deal of the day went.
import { toast } from "./toast.js";

const line = document.querySelector("#share-line");
const button = document.querySelector("#copy-share-line");

async function copy() {
  line.select();
  // A trial over plain http has only the older way. If both fail, the line is left selected.
  const copied = await navigator.clipboard?.writeText(line.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) toast(button.dataset.copied);
}

if (button) {
  button.hidden = false;
  button.addEventListener("click", copy);
}
