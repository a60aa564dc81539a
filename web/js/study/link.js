// A link holds a whole analysis board in its fragment, which no server sees: compressed JSON, in base64url.

import { t } from "../i18n/study.js";
import { PlayerError } from "../ui/errors.js";

/** Twice what the server reads from a file. */
const MOST_BYTES = 2 << 20;

/** @typedef {import("./tree.js").Study & { at?: string[] }} Shared With the moves to the position on show. */

/** @param {Shared} study */
export async function encode(study) {
  const packed = new Blob([JSON.stringify(study)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text @returns {Promise<Shared>} */
export async function decode(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
      char.charCodeAt(0),
    );
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const chunks = [];
    for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      if (size > MOST_BYTES) throw new RangeError("too long");
      chunks.push(next.value);
    }
    return JSON.parse(await new Blob(chunks).text());
  } catch {
    throw new PlayerError(t("study.badLink"));
  }
}

/** @param {Shared} study */
export const routeTo = async (study) => ({ analysis: await encode(study) });
