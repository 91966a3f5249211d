// The service worker: it shows pushes, and a page for when the club is out of reach.
// `club` comes from /service-worker.js, which imports this file. No table is ever cached.

const CACHE = "offline";

async function keepOfflinePage() {
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await cache.addAll([club.offline, ...club.offlineNeeds]);
}

addEventListener("install", (event) => {
  event.waitUntil(keepOfflinePage().then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  // The request for a page then leaves without waiting for this worker to start.
  event.waitUntil(registration.navigationPreload?.enable());
});

const kept = (path) => caches.match(path, { ignoreVary: true });

async function pageOrOffline(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await kept(club.offline)) ?? Response.error();
  }
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageOrOffline(event));
  else if (club.offlineNeeds.includes(pathname)) {
    event.respondWith(kept(pathname).then((copy) => copy ?? fetch(request)));
  }
});

function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

// Something is shown whatever comes: iOS ends a subscription whose pushes show nothing.
async function show({ title = club.name, body, tag, path = "/", badge }) {
  await registration.showNotification(title, {
    body,
    tag,
    renotify: Boolean(tag),
    lang: club.language,
    icon: club.icon,
    badge: club.badge,
    data: { path },
  });
  for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage("recount");
  if (badge !== undefined) await navigator.setAppBadge?.(badge).catch(() => {});
}

addEventListener("push", (event) => event.waitUntil(show(read(event.data))));

addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(pushSubscription.send(registration.pushManager, { renews: true }));
});

async function openPage(path) {
  const { href } = new URL(path, location.origin);
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const already = pages.find((page) => page.url === href);
  await (already ? already.focus() : clients.openWindow(href));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});
