// Turning push on, from the offer at the table or from the settings.
//
// Inside an element with data-push, each data-if names the state of this browser in which it shows.
import { toast } from "../js/toast.js";
import "./subscription.js";

const { Refusal, send } = self.pushSubscription;
const TOLD = "push-endpoint"; // the last that the club was told of
const DECLINED = "push-declined-at";
const ASK_AGAIN_AFTER = 30 * 86_400_000;

function state() {
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) {
    // iOS has push only on the home screen. Safari on a Mac has `standalone` too, but no touch.
    const isIosTab = navigator.standalone === false && navigator.maxTouchPoints;
    // It needs https, as service workers do, and iOS 16.4, which also brought `userActivation`.
    const wouldWork = navigator.serviceWorker && "userActivation" in navigator;
    return isIosTab && wouldWork ? "home-screen" : "unable";
  }
  return Notification.permission === "denied" ? "blocked" : "ready";
}

function wasDeclined() {
  try {
    return Date.now() - localStorage.getItem(DECLINED) < ASK_AGAIN_AFTER;
  } catch {
    return true; // a browser that could not remember a no is not asked
  }
}

function draw() {
  const box = document.querySelector("[data-push]");
  if (!box) return;
  const now = state();
  for (const part of box.querySelectorAll("[data-if]")) part.hidden = part.dataset.if !== now;
  if (box.dataset.push === "offer") {
    box.hidden = !["ready", "home-screen"].includes(now) || wasDeclined();
  }
}

async function subscribe() {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One left from before may be dead, another player's, or made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  localStorage.setItem(TOLD, await send(pushManager, { renews: false }));
}

// Not every browser tells the service worker when it replaces or ends a subscription.
export async function renewPush() {
  if (state() !== "ready" || Notification.permission !== "granted") return;
  const { pushManager } = await navigator.serviceWorker.ready;
  const endpoint = (await pushManager.getSubscription())?.endpoint ?? null;
  if (endpoint === localStorage.getItem(TOLD)) return;
  try {
    localStorage.setItem(TOLD, await send(pushManager, { renews: true }));
  } catch (error) {
    if (error.status !== 404) return; // the next page tries again
    await (await pushManager.getSubscription())?.unsubscribe();
    localStorage.removeItem(TOLD);
  }
}

async function turnOn(box, button) {
  button.disabled = true;
  try {
    // First of all: Safari asks only in direct answer to a tap.
    if ((await Notification.requestPermission()) !== "granted") return draw();
    await subscribe();
    if (box.dataset.push === "settings") return location.reload();
    document.querySelector("[data-push]")?.remove();
    toast(box.dataset.done);
  } catch (error) {
    toast(error instanceof Refusal ? error.message : box.dataset.failed);
  } finally {
    button.disabled = false;
  }
}

export function offerPush() {
  draw();
  document.addEventListener("htmx:afterSettle", draw);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-push-on]")) turnOn(target.closest("[data-push]"), target);
    if (target.matches("[data-push-later]")) {
      localStorage.setItem(DECLINED, Date.now());
      draw();
    }
  });
}
