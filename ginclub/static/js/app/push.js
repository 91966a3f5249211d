// Turning push on, from the offer at the table or from the settings.
//
// Inside an element with data-push, each data-if names the state of this browser in which it shows.
import { toast } from "../toast.js";

const DECLINED = "push-declined-at";
const ASK_AGAIN_AFTER = 30 * 86_400_000;

function state() {
  // Only iOS has `standalone`, and it offers push only to a site on the home screen.
  if (navigator.standalone === false) return "home-screen";
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) return "unable";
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

class Refusal extends Error {}

async function ask(path, body) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const post = { method: "POST", body: JSON.stringify(body), headers: { "X-CSRFToken": token } };
  const response = await fetch(`/api/v1/${path}`, body && post);
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error.message);
  return answer;
}

async function subscribe() {
  const { key } = await ask("push-key/");
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One left from before may be dead, another player's, or made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await ask("me/devices/", subscription);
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
