// What every page does.
import { guardDrafts } from "./forms/drafts.js";
import { showFirstError } from "./forms/errors.js";
import { guardTaps } from "./forms/taps.js";
import { toast } from "./toast.js";
import { countTurns } from "./turns.js";
import { watchPage } from "./watch.js";

// The server shows times in this zone until the player picks one.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

const { offline } = document.body.dataset;
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(explained ? xhr.responseText : offline);
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb !== "get") toast(offline);
  });
}

countTurns();
// Until every script has loaded htmx does not listen, and news would be lost.
addEventListener("DOMContentLoaded", watchPage);
showFirstError();
guardDrafts();
guardTaps();
