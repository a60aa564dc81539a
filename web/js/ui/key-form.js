import { t } from "../i18n/translate.js";
import { tryKey } from "../net/access.js";
import { h } from "./dom.js";
import { PlayerError } from "./errors.js";
import { field, form } from "./form.js";
import { parseRoute } from "./route.js";

/**
 * Asks for a private server's key, or a whole invite link.
 * @param {(game: string | null) => void} accepted Gets the game that the link names, if any.
 */
export function keyForm(accepted) {
  /** @param {Record<string, string>} values */
  async function submit({ key }) {
    const link = /^https?:\/\/.*#/.test(key.trim()) ? parseRoute(key.trim()) : undefined;
    if (!(await tryKey(link?.get("key") ?? key.trim()))) throw new PlayerError(t("key.refused"));
    accepted(link?.get("game") ?? null);
  }
  return form(
    "stack",
    submit,
    field(t("key.label"), h("input", { name: "key", type: "password", required: true, autofocus: true })),
    h("button.primary", {}, t("key.enter")),
  );
}
