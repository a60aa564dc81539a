import { session } from "../net/session.js";
import { h, setTitle } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { refresh } from "../ui/route.js";

/** Asks for a private server's key. @param {boolean} refused Whether a key has been tried in vain. */
export function gate(refused) {
  setTitle("Private hall");
  /** @param {Record<string, string>} values */
  const enter = ({ key }) => {
    session.key = key.trim();
    refresh();
  };
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, "This hall is private"),
    h("p.lead", {}, "Open an invite link, or enter the access key that the host gave you."),
    form(
      "card stack",
      enter,
      field("Access key", h("input", { name: "key", type: "password", required: true, autofocus: true })),
      refused && h("p.fault", { role: "alert" }, "That key was not accepted."),
      h("button.primary", {}, "Enter"),
    ),
  );
}
