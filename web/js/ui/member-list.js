// The list of players with its search, for everyone and for moderators.

import { t, tOf } from "../i18n/club.js";
import { day } from "../i18n/format.js";
import { drawing, h } from "./dom.js";
import { checkbox, field } from "./form.js";
import { showError } from "./notify.js";
import { pagedList } from "./paged-list.js";
import { guestTag, playerLink } from "./words.js";

const TYPING_MS = 200;

/** @param {Api.Member} member */
const tags = (member) => [
  member.guest && h("span.muted", {}, guestTag(member)),
  member.online && h("span.tag.online", {}, t("players.online")),
  member.role && h("span.tag", {}, tOf("role", member.role)),
  member.muted && h("span.tag.away", {}, t("members.muted")),
  member.banned && h("span.tag.away", {}, t("members.banned")),
];

/**
 * @param {URLSearchParams} route Its `name`, `online`, `engine` and `staff` are the first filters.
 * @param {(member: () => Api.Member, reload: () => Promise<void>) => Child} aside What stands at a row's end.
 */
export async function memberList(route, aside) {
  /** @type {ReturnType<typeof pagedList<Api.Member>>} */
  const list = pagedList(
    "players",
    ({ id }) => id,
    (member) => [
      h(
        "div",
        {},
        drawing(h("div.row"), member, () => [playerLink(member()), tags(member())]),
        h(
          "small",
          {},
          t(member().guest ? "profile.guestSince" : "profile.since", { date: day(member().created_at) }),
        ),
      ),
      aside(member, list.reload),
    ],
    t("players.none"),
  );
  /** @param {string} name @param {string} label */
  const filter = (name, label) => checkbox(name, label, route.has(name), { value: "true" });
  const search = h(
    "form.card.stack",
    { role: "search", onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    field(
      t("players.search"),
      h("input", { name: "name_contains", type: "search", maxlength: 32, value: route.get("name") }),
    ),
    h(
      "div.row",
      {},
      filter("online", t("players.onlyOnline")),
      filter("engine", t("players.onlyEngines")),
      filter("staff", t("players.onlyStaff")),
    ),
  );
  function load() {
    const given = [...new FormData(search)].map(([name, value]) => [name, String(value).trim()]);
    return list.load("players", Object.fromEntries(given.filter(([, value]) => value)));
  }
  let timer = 0;
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => load().catch(showError), TYPING_MS);
  });
  await load();
  return [search, list.el];
}
