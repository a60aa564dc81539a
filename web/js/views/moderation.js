import { labels, t, tOf } from "../i18n/club.js";
import { accessKey } from "../moderation/access-key.js";
import { log } from "../moderation/log.js";
import { members } from "../moderation/members.js";
import { reports } from "../moderation/reports.js";
import { webhooks } from "../moderation/webhooks.js";
import { staff } from "../net/staff.js";
import { h, setTitle } from "../ui/dom.js";
import { pagedGames } from "../ui/paged-games.js";
import { accountHref, refresh } from "../ui/route.js";
import { tabs } from "../ui/tabs.js";

/** @typedef {Record<string, (route: URLSearchParams, signal: AbortSignal) => Promise<Child>>} Sections */

/** @type {Sections} */
const FOR_MODERATORS = { members, reports, log };
/** @type {Sections} */
const FOR_ADMINS = { ...FOR_MODERATORS, games: allGames, key: accessKey, webhooks };

/** @type {SlowView} */
export async function view(route, signal) {
  await staff.load();
  staff.addEventListener("change", refresh, { signal });
  const title = h("h1", {}, t("nav.moderation"));
  if (!staff.role) {
    setTitle(t("nav.moderation"));
    const logIn = h("a", { href: accountHref }, t("account.title"));
    return h("div.page.narrow", {}, title, h("p.lead", {}, t("moderation.onlyStaff")), logIn);
  }
  const sections = staff.role === "admin" ? FOR_ADMINS : FOR_MODERATORS;
  const name = Object.keys(sections).find((name) => name === route.get("moderation")) ?? "members";
  const content = await sections[name](route, signal);
  setTitle(tOf("section", name));
  return h(
    "div.page.medium",
    {},
    title,
    tabs(t("nav.moderation"), labels("section", Object.keys(sections)), name, (moderation) => ({
      moderation,
    })),
    content,
  );
}

async function allGames() {
  const history = h("a", { href: "#history" }, t("nav.history"));
  return [h("p.muted", {}, t("moderation.allGames"), " ", history), await pagedGames({})];
}
