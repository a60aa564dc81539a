import { t } from "../i18n/translate.js";
import { checkStoredKey, isPrivate } from "../net/access.js";
import { connection } from "../net/connection.js";
import { loadModule } from "../net/modules.js";
import { session } from "../net/session.js";
import { dialog } from "../ui/dialog.js";
import { h, onChange } from "../ui/dom.js";
import { field } from "../ui/form.js";
import { showError, toast } from "../ui/notify.js";
import { gameLink } from "../ui/route.js";
import { copy } from "../ui/share.js";

const LOCAL_HOST = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** The link that seats a friend. On a private server it carries the key, once that is known to be good. @param {import("./table.js").Table} table */
export function inviteLink(table) {
  let lacksKey = false;
  const inviting = () => table.state.status === "waiting" && (table.seat >= 0 || table.hosting);

  async function checkKey() {
    if (!inviting()) return;
    try {
      lacksKey = !(await checkStoredKey()) && (await isPrivate());
      table.notify();
    } catch {
      // The next connection checks again.
    }
  }
  connection.addEventListener("ready", checkKey, { signal: table.signal });
  addEventListener("focus", checkKey, { signal: table.signal });

  /** The host may replace the key at any time. Safari lets a page copy only before it has waited for anything. */
  async function copyLink() {
    const copied = link();
    await copy(input);
    await checkKey();
    if (lacksKey && copied !== link()) toast(t("invite.lacksKey"), "fault");
  }

  function link() {
    const { key } = session;
    return gameLink({ game: table.state.code, ...(key && { key }) });
  }
  /** @type {HTMLInputElement} */
  const input = h("input", { value: link, readonly: true, onfocus: () => input.select() });
  async function enterKey() {
    const { keyForm } = await loadModule(import("../ui/key-form.js"));
    await dialog(t("key.label"), (close) => keyForm(close)).then(checkKey);
  }

  const el = h(
    "div.stack",
    {},
    h(
      "div.joined",
      {},
      field(t("invite.link"), input),
      h("button.primary", { onclick: copyLink }, t("invite.copy")),
    ),
    h(
      "div.joined",
      { hidden: () => !lacksKey },
      h("small.fault", {}, t("invite.lacksKey")),
      h("button.small", { onclick: () => enterKey().catch(showError) }, t("invite.addKey")),
    ),
    LOCAL_HOST.test(location.hostname) && h("small", {}, t("invite.local")),
  );
  return onChange(el, inviting, checkKey);
}
