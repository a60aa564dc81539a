// The service worker. It shows pushed notices and opens what they are about, and touches no request.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

/** @param {Omit<import("./types/api").components["schemas"]["Notice"], "n">} notice */
async function show({ kind, detail, player, game, tournament, at }) {
  // `js/inbox/push.js` has stored them, in the player's language.
  const stored = await caches.match("notice-words");
  /** @type {{ language?: string, words?: Record<string, string> }} */
  const { language, words = {} } = (await stored?.json()) ?? {};
  const sentence = words[`${kind}_${detail}`] ?? words[kind] ?? "";
  const fragment = game ? `#game=${game}` : tournament ? `#tournament=${tournament}` : "#inbox";
  const options = {
    body: sentence.replace("{name}", () => player?.name ?? ""),
    lang: language,
    icon: "icons/192.png",
    timestamp: Date.parse(at),
    // A game has one notification, its latest.
    tag: fragment,
    renotify: true,
    data: worker.registration.scope + fragment,
  };
  await worker.registration.showNotification("Hexhall", options);
}

/** @param {string} url */
async function openPage(url) {
  const tabs = await worker.clients.matchAll({ type: "window" });
  const tab = tabs.find((tab) => new URL(tab.url).pathname === new URL(url).pathname);
  if (!tab) return void (await worker.clients.openWindow(url));
  await Promise.all([tab.navigate(url), tab.focus()]);
}
