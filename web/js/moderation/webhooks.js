import { t, tOf } from "../i18n/club.js";
import { dotted } from "../i18n/format.js";
import { api, call } from "../net/api.js";
import { confirm, sheet } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { PlayerError } from "../ui/errors.js";
import { checkbox, field, form, select } from "../ui/form.js";
import { showError } from "../ui/notify.js";
import { pagedList } from "../ui/paged-list.js";
import { linkField } from "../ui/share.js";

const EVENTS = ["game", "tournament"].flatMap((subject) =>
  ["created", "started", "ended"].map((what) => `${subject}.${what}`),
);
const FORMATS = { discord: "Discord", json: "JSON" };

export async function webhooks() {
  /** @param {Api.Webhook} webhook */
  async function remove({ id, url }) {
    if (!(await confirm(tOf("act", "remove_webhook"), url, t("import.remove")))) return;
    await call(`webhooks/${id}`, "DELETE");
    await list.load("webhooks");
  }
  /** @param {() => Api.Webhook} webhook */
  function row(webhook) {
    const { url, format, events } = webhook();
    return [
      h(
        "div",
        {},
        h("code", {}, url),
        h("small", {}, dotted(FORMATS[format], ...events.map((event) => tOf("hookEvent", event)))),
        h("p.fault", {}, () => webhook().error && t("webhook.failed", { error: String(webhook().error) })),
      ),
      h("button.small", { onclick: () => remove(webhook()).catch(showError) }, t("import.remove")),
    ];
  }
  /** @param {Record<string, string>} values */
  async function add({ url, format, secret, ...ticked }) {
    const events = Object.keys(ticked);
    if (!events.length) throw new PlayerError(t("webhook.noEvents"));
    /** @type {Api.Webhook} */
    const made = await api("webhooks", "POST", { url: url.trim(), format, events, secret: secret || null });
    adding.reset();
    await list.load("webhooks");
    if (secret || format !== "json") return;
    sheet(
      t("webhook.secret"),
      h("p", {}, t("webhook.secretOnce")),
      linkField(t("webhook.secret"), String(made.secret), t("webhook.copied")),
    );
  }

  const list = pagedList("webhooks", ({ id }) => id, row, t("webhook.none"));
  const adding = form(
    "card stack",
    add,
    h("h2", {}, tOf("act", "add_webhook")),
    h("p.muted", {}, t("webhook.lead")),
    field(t("webhook.url"), h("input", { name: "url", type: "url", required: true })),
    field(t("tournament.format"), select("format", FORMATS)),
    field(t("webhook.ownSecret"), h("input", { name: "secret", autocomplete: "off" })),
    h(
      "fieldset",
      {},
      h("legend", {}, t("webhook.events")),
      EVENTS.map((event) => checkbox(event, tOf("hookEvent", event), event !== "game.created")),
    ),
    h("button.primary", {}, tOf("act", "add_webhook")),
  );
  await list.load("webhooks");
  return [list.el, adding];
}
