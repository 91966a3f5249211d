// Telling the club of this browser's push subscription. Pages and the service worker both load it,
// and a worker cannot import a module in every browser, so it exports through `self`.

self.pushSubscription = (() => {
  class Refusal extends Error {}

  async function answerOf(response) {
    const answer = await response.json();
    if (response.ok) return answer;
    throw Object.assign(new Refusal(answer.error.message), { status: response.status });
  }

  // Subscribes if need be. With `renews`, the club takes it only in place of this browser's last.
  async function send(pushManager, { renews }) {
    const response = await fetch("/api/v1/push-key/");
    const { key } = await answerOf(response);
    const subscription =
      (await pushManager.getSubscription()) ??
      (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
    await answerOf(
      await fetch("/api/v1/me/devices/", {
        method: "POST",
        headers: { "X-CSRFToken": response.headers.get("X-CSRFToken") },
        body: JSON.stringify({ ...JSON.parse(JSON.stringify(subscription)), renews }),
      }),
    );
    return subscription.endpoint;
  }

  return { Refusal, send };
})();
