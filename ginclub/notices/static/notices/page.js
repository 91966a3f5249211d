// A signed-in page's side of the installed app.
import { recount } from "../js/turns.js";
import { offerPush, renewPush } from "./push.js";

// A push about the page that the player is looking at has done its work.
async function dismissPushes() {
  if (document.hidden) return;
  const registration = await navigator.serviceWorker.ready;
  for (const shown of (await registration.getNotifications?.()) ?? []) {
    if (shown.data?.path === location.pathname) shown.close();
  }
}

// There is none on plain http, except at localhost.
if (navigator.serviceWorker) {
  navigator.serviceWorker.register("/service-worker.js").catch(() => {});
  navigator.serviceWorker.onmessage = recount;
  document.addEventListener("visibilitychange", dismissPushes);
  dismissPushes();
  renewPush().catch(() => {});
}
offerPush();
