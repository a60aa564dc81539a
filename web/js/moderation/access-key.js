import { t, tOf } from "../i18n/club.js";
import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { confirm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { showError } from "../ui/notify.js";
import { pageLink, refresh } from "../ui/route.js";
import { linkField } from "../ui/share.js";

/** A private server's invite link, and the way to a new one. */
export async function accessKey() {
  const { key } = /** @type {Api.SecretLink} */ (await api("access-key"));
  if (!key) return h("p.empty", {}, t("moderation.noKey"));
  // So the admin's own invite links carry it.
  session.key = key;
  const verb = tOf("act", "replace_key");
  async function replaceKey() {
    if (!(await confirm(verb, tOf("actWarning", "replace_key"), verb))) return;
    await api("access-key", "POST");
    refresh();
  }
  return h(
    "div.card.stack",
    {},
    h("p", {}, t("moderation.keyLead")),
    linkField(t("invite.link"), pageLink({ key })),
    h("div.row", {}, h("button", { onclick: () => replaceKey().catch(showError) }, verb)),
  );
}
