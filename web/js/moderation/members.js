// What a moderator can do about a player.

import { t, tOf } from "../i18n/club.js";
import { api, call } from "../net/api.js";
import { staff } from "../net/staff.js";
import { confirm, dialog, sheet } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { memberList } from "../ui/member-list.js";
import { showError, toast } from "../ui/notify.js";
import { pageLink } from "../ui/route.js";
import { linkField } from "../ui/share.js";

/** By the names that the log has for them. @satisfies {Record<string, [method: string, path: string, body?: object]>} */
const ACTS = {
  mute: ["PUT", "/mute"],
  unmute: ["DELETE", "/mute"],
  ban: ["PUT", "/ban"],
  unban: ["DELETE", "/ban"],
  reset_password: ["POST", "/password-reset"],
  grant_moderator: ["PUT", "/role", { role: "moderator" }],
  grant_admin: ["PUT", "/role", { role: "admin" }],
  revoke: ["DELETE", "/role"],
  erase: ["DELETE", ""],
};

/** @typedef {keyof typeof ACTS} Act */

/** @param {Api.Role | null | undefined} role */
const rank = (role) => (role ? ["moderator", "admin"].indexOf(role) : -1);

/** @param {URLSearchParams} route */
export const members = (route) =>
  memberList(route, (member, reload) =>
    h(
      "button.small",
      {
        disabled: () => rank(member().role) >= rank(staff.role),
        "aria-label": () => t("members.manageName", { name: member().name }),
        onclick: () => manage(member()).then(reload).catch(showError),
      },
      t("members.manage"),
    ),
  );

/** The same for a player whose standing is not known yet. @param {Api.Player} player */
export async function managePlayer({ id, name }) {
  // A cursor is the id of its page's first player.
  /** @type {Api.MemberPage} */
  const { players } = await api(`players?cursor=${id}&limit=1`);
  const [member] = players;
  if (member?.id === id && rank(member.role) < rank(staff.role)) await manage(member);
  else toast(t("members.outOfReach", { name }), "fault");
}

/** @param {Api.Member} member @returns {Act[]} */
function actsFor({ muted, banned, guest, role }) {
  const isAdmin = staff.role === "admin";
  /** @type {(Act | false)[]} */
  const acts = [
    muted ? "unmute" : "mute",
    banned ? "unban" : "ban",
    !guest && "reset_password",
    isAdmin && !guest && (role ? "revoke" : "grant_moderator"),
    isAdmin && !guest && "grant_admin",
    isAdmin && "erase",
  ];
  return acts.filter((act) => act !== false);
}

/** @param {Api.Member} member */
async function manage(member) {
  const { id, name } = member;
  const act = await dialog(name, (/** @type {(act: Act | null) => void} */ answer) => [
    actsFor(member).map((act) => h("button", { onclick: () => answer(act) }, tOf("act", act))),
    h("button.quiet", { autofocus: true, onclick: () => answer(null) }, t("common.cancel")),
  ]);
  if (!act) return;
  const warning = tOf("actWarning", act, { name });
  if (warning && !(await confirm(tOf("act", act), warning, tOf("act", act)))) return;
  const [method, path, body] = ACTS[act];
  const answer = await call(`players/${id}${path}`, method, body);
  if (act !== "reset_password") return toast(t("moderation.done"));
  const { key } = /** @type {Api.SecretLink} */ (await answer.json());
  await sheet(
    tOf("act", act),
    h("p", {}, t("reset.handOver", { name })),
    linkField(t("reset.link"), pageLink({ reset: String(key) })),
  );
}
