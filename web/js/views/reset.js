// Where a moderator's link leads a member who has forgotten their password.

import { t } from "../i18n/club.js";
import { call } from "../net/api.js";
import { session } from "../net/session.js";
import { mayLeaveGuest, passwordField } from "../ui/credentials.js";
import { h, setTitle } from "../ui/dom.js";
import { reword } from "../ui/errors.js";
import { form } from "../ui/form.js";
import { toast } from "../ui/notify.js";
import { refresh, replace } from "../ui/route.js";

/** @type {View} */
export function view(route) {
  /** @param {Record<string, string>} values */
  async function submit({ new_password }) {
    if (!(await mayLeaveGuest())) return;
    const body = { key: route.get("reset"), new_password };
    const answer = await call("password-reset", "POST", body, null).catch(
      reword("unauthorized", t("reset.refused")),
    );
    session.set(await answer.json());
    toast(t("account.passwordChanged"));
    replace({});
    refresh();
  }
  setTitle(t("reset.title"));
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, t("reset.title")),
    form(
      "card stack",
      submit,
      passwordField(t("account.freshPassword"), "new_password", true),
      h("button.primary", {}, t("reset.set")),
    ),
  );
}
