// The REST routes. URLs are relative, so that the client works under any path.

import { session } from "./session.js";

/** A request that failed. `code` is the server's, or `offline`. */
export class Refusal extends Error {
  /**
   * @param {string} code @param {string} [message] In English.
   * @param {{ ply?: number, wait?: number | null }} details The first bad move of an analysis, and the seconds
   *   after which a limit is lifted.
   */
  constructor(code, message, { ply, wait } = {}) {
    super(message);
    this.code = code;
    this.ply = ply;
    this.wait = wait;
  }

  get isBan() {
    return this.code === "unauthorized" && /\bbanned\b/.test(this.message);
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.code : "");

/**
 * @param {string} path @param {string} method @param {object} [body] Sent as it is if a Blob, else as JSON.
 * @param {string | null} bearer
 */
export async function call(path, method = "GET", body = undefined, bearer = session.token ?? session.key) {
  const headers = new Headers();
  try {
    if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  } catch {
    throw new Refusal("unauthorized");
  }
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers.set("Content-Type", "application/json");
  const request = { method, headers, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(`api/v1/${path}`, request).catch(offline);
  if (response.ok) return response;
  // An answer that is no problem document comes from a proxy in front of a server that is away.
  const problem = await response.json().catch(() => null);
  const wait = Number(response.headers.get("Retry-After"));
  if (problem?.code) throw new Refusal(problem.code, problem.detail, { ply: problem.ply, wait });
  throw new Refusal(response.status === 413 ? "too_large" : "offline");
}

/** @template T @param {string} path @param {string} [method] @param {object} [body] @returns {Promise<T>} */
export async function api(path, method, body) {
  return (await call(path, method, body)).json().catch(offline);
}

/** @param {Record<string, string>} filters @returns {Promise<Api.GamePage>} */
export const listGames = (filters) => api(`games?${new URLSearchParams(filters)}`);

/** @returns {never} */
function offline() {
  throw new Refusal("offline");
}
