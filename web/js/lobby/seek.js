// Quick pairing. A seek goes on while the viewer is on other pages, and shows at the foot of each.

import { dotted } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { connection } from "../net/connection.js";
import { inbox } from "../net/inbox.js";
import { session } from "../net/session.js";
import { byId, h } from "../ui/dom.js";
import { onGameStart } from "../ui/game-alerts.js";
import { showError } from "../ui/notify.js";
import { currentRoute } from "../ui/route.js";
import { ruleOptions, rulesTitle, terms } from "../ui/words.js";

/** @typedef {Pick<Api.Seeks, "rules" | "clock" | "rated">} Sought */

/** @type {{ text: string, ending: AbortController } | undefined} */
let current;

/** @param {Sought} sought */
const describe = (sought) => dotted(rulesTitle(sought.rules), terms(sought), ...ruleOptions(sought.rules));

/** Whether the viewer is waiting for these terms. @param {Sought} sought */
export const isSeeking = (sought) => current?.text === describe(sought);

/** @param {Sought} sought */
export async function seek({ rules, clock, rated }) {
  const send = () => connection.request({ type: "seek", rules, clock, rated });
  current?.ending.abort();
  const ending = new AbortController();
  const { signal } = ending;
  const { token } = session;
  current = { text: describe({ rules, clock, rated }), ending };

  function cancel() {
    connection.tell({ type: "unseek" });
    ending.abort();
  }
  const el = h(
    "div.alert.seeking",
    {},
    h("p", {}, t("seek.waiting"), h("small", {}, current.text)),
    h("button.small", { onclick: cancel }, t("common.cancel")),
  );
  byId("alerts").append(el);
  signal.addEventListener("abort", () => {
    el.remove();
    current = undefined;
  });

  onGameStart((game) => {
    if (game.creator || game.tournament) return false;
    ending.abort();
    // Another game may be under way on the page.
    return !currentRoute().has("game");
  }, signal);
  session.addEventListener("change", () => session.token !== token && ending.abort(), { signal });

  // A seek ends with its socket. It is made again, unless a game has started meanwhile.
  let [lost, started] = [false, false];
  connection.addEventListener("down", () => ([lost, started] = [true, false]), { signal });
  inbox.listen(({ kind }) => (started ||= kind === "started"), signal);
  /** @param {unknown} error */
  function fail(error) {
    if (connection.down) return;
    ending.abort();
    showError(error);
  }
  function resume() {
    if (lost && started) cancel();
    else if (lost) send().catch(fail);
    lost = false;
  }
  inbox.addEventListener("followed", resume, { signal });

  await send().catch((error) => {
    ending.abort();
    throw error;
  });
}
