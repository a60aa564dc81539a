// A private server's access key. The server counts wrong guesses, so each key is tried with exactly one request.

import { call, codeOf } from "./api.js";
import { session } from "./session.js";

/** The key that has been found good since the page loaded. @type {string | null} */
let verified = null;

/** @param {string | null} key */
async function opens(key) {
  try {
    await call("games?limit=1", "GET", undefined, key);
    return true;
  } catch (error) {
    if (codeOf(error) === "unauthorized") return false;
    throw error;
  }
}

export const isPrivate = async () => !(await opens(null));

/** Stores a key if the server accepts it. A bad one leaves another stored key alone. @param {string} key */
export async function tryKey(key) {
  const good = await opens(key);
  if (good) session.key = verified = key;
  else if (key === session.key) session.key = null;
  return good;
}

/** Drops the stored key if the host has changed it, and tells whether a good one is left. */
export async function checkStoredKey() {
  const { key } = session;
  return key !== null && tryKey(key);
}

/** Makes sure that no view sends a stale key several times over. */
export async function checkKeyOnce() {
  if (!session.token && session.key !== verified) await checkStoredKey();
}
