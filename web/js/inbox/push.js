// Web Push: subscribing this browser, and giving the service worker its sentences.

import { language, t, tOf } from "../i18n/club.js";
import { api, call } from "../net/api.js";
import { session } from "../net/session.js";
import { storage } from "../net/storage.js";
import { PlayerError } from "../ui/errors.js";

const PUSHED = [
  ...["invited", "started", "your_turn", "offer", "tournament"],
  ...["check_in", "withdrawn", "finished", "cancelled"].map((detail) => `tournament_${detail}`),
];

/** Browsers have it only over https or on `localhost`, and an iPhone only in an installed app. */
export const canPush = () => "serviceWorker" in navigator && "PushManager" in window;

async function subscription() {
  const worker = await navigator.serviceWorker.getRegistration();
  // A server under a sub-path must leave the worker of one above it alone.
  return worker?.scope === new URL(".", location.href).href ? worker.pushManager.getSubscription() : null;
}

/** The server ends a subscription with the token that made it. */
export async function isPushing() {
  const made = storage.get("push", /** @type {PushSetting} */ ({}));
  return canPush() && made.token === session.token && Boolean(await subscription());
}

/** A service worker can import no catalogue, so it reads its sentences from a cache. */
export async function storeWords() {
  const words = PUSHED.map((key) => [key, tOf("notice", key, { name: "{name}" })]);
  const cache = await caches.open("hexhall");
  await cache.put("notice-words", Response.json({ language, words: Object.fromEntries(words) }));
  storage.set("push", { ...storage.get("push", {}), language });
}

export async function startPush() {
  // First, as Safari asks only in direct answer to a press.
  if ((await Notification.requestPermission()) !== "granted") throw new PlayerError(t("push.denied"));
  const { push_key } = /** @type {Api.Me} */ (await api("me"));
  const made = await subscribe(push_key).catch((error) => {
    console.warn(error);
    throw new PlayerError(t("push.failed"));
  });
  const { endpoint, keys } = made.toJSON();
  await call("push", "POST", { endpoint, keys });
  storage.set("push", { token: session.token, language });
}

/** @param {string} applicationServerKey */
async function subscribe(applicationServerKey) {
  await storeWords();
  await navigator.serviceWorker.register("sw.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may be another player's, or for another key.
  await (await subscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

export async function stopPush() {
  const old = await subscription();
  if (old) await call("push", "DELETE", { endpoint: old.endpoint });
  await old?.unsubscribe();
  storage.set("push", null);
}
