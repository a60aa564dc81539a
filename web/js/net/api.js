// The REST routes. URLs are relative, so that the client works under any path.

import { session } from "./session.js";

/** A request that failed. `code` is the server's, or `offline`. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {number} [ply] The first bad move of an analysis. */
  constructor(code, message, ply) {
    super(message);
    this.code = code;
    this.ply = ply;
  }
}

export const offline = () => new Refusal("offline", "The server cannot be reached.");

/** @param {string} path @param {string} method @param {object} [body] Sent as it is if a Blob, else as JSON. */
export async function call(path, method = "GET", body = undefined) {
  const headers = new Headers();
  const bearer = session.token ?? session.key;
  try {
    if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  } catch {
    throw new Refusal("unauthorized", "That is not an access key.");
  }
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers.set("Content-Type", "application/json");
  const response = await fetch(`api/v1/${path}`, {
    method,
    headers,
    body: raw ? body : JSON.stringify(body),
  }).catch(() => Promise.reject(offline()));
  if (response.ok) return response;
  // An answer that is no problem document comes from a proxy in front of a server that is away.
  const problem = await response.json().catch(() => null);
  if (problem?.code) throw new Refusal(problem.code, problem.detail, problem.ply);
  throw response.status === 413 ? new Refusal("too_large", "That is too large to send.") : offline();
}

/** @template T @param {string} path @param {string} [method] @param {object} [body] @returns {Promise<T>} */
export async function api(path, method, body) {
  return (await call(path, method, body)).json();
}
