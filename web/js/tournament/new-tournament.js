// The form for a new tournament.

import { labels, t, tOf } from "../i18n/club.js";
import { DEFAULT_TERMS, termsFields, termsOf } from "../lobby/terms.js";
import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { h, setTitle, update } from "../ui/dom.js";
import { PlayerError } from "../ui/errors.js";
import { field, form, select, valuesOf } from "../ui/form.js";
import { accountHref, go } from "../ui/route.js";

/** @typedef {import("../ui/form.js").Values} Values */

/** Time to see a result, and to breathe, before the next game takes the page. */
const LIVE_BREAK_SECONDS = "20";

/** @param {AbortSignal} signal */
export function newTournament(signal) {
  setTitle(t("tournament.new"));
  const body =
    session.player?.guest === false
      ? tournamentForm(signal)
      : [h("p.lead", {}, t("tournament.needsAccount")), h("a", { href: accountHref }, t("seat.logIn"))];
  return h("div.page.narrow", {}, h("h1", {}, t("tournament.new")), body);
}

/** @param {AbortSignal} signal */
function tournamentForm(signal) {
  /** @type {Values} */
  const chosen = {
    ...DEFAULT_TERMS,
    clock: "live",
    format: "swiss",
    arena_minutes: "60",
    games_per_pair: "1",
    break_seconds: LIVE_BREAK_SECONDS,
  };
  const { main, extras, number, only } = termsFields(chosen);
  const isLive = () => chosen.clock !== "slow";
  const el = form(
    "card stack",
    async (values) => {
      const { id } = /** @type {Api.Tournament} */ (await api("tournaments", "POST", request(values)));
      if (!signal.aborted) go({ tournament: id });
    },
    field(t("account.name"), h("input", { name: "name", required: true, maxlength: 100, autofocus: true })),
    field(
      t("tournament.format"),
      select("format", labels("format", ["swiss", "round_robin", "knockout", "arena"])),
    ),
    h("small", {}, () => tOf("formatText", chosen.format)),
    only(
      () => chosen.format === "swiss",
      number(t("tournament.rounds"), "rounds", 1, 50, {
        required: false,
        placeholder: t("tournament.enoughRounds"),
      }),
    ),
    only(() => chosen.format === "arena", number(t("tournament.minutes"), "arena_minutes", 1, 366 * 1440)),
    main,
    field(t("tournament.start"), h("input", { name: "starts_at", type: "datetime-local" })),
    h("small", {}, () => t(isLive() ? "tournament.startHintLive" : "tournament.startHint")),
    h(
      "details",
      {},
      h("summary", {}, t("new.more")),
      h(
        "div.stack",
        {},
        number(t("tournament.gamesPerPair"), "games_per_pair", 1, 12),
        only(isLive, number(t("tournament.break"), "break_seconds", 0, 86400)),
        extras,
      ),
    ),
    h("button.primary.large", {}, t("tournament.create")),
  );
  el.addEventListener("change", () => {
    Object.assign(chosen, valuesOf(el));
    update(el);
  });
  return el;
}

/** @param {Values} values @returns {Schemas["NewTournament"]} */
function request(values) {
  const { name, format, starts_at } = values;
  const given = (/** @type {string} */ name) => (values[name] ? Number(values[name]) : undefined);
  // A time with no zone is read as the viewer's own.
  const start = starts_at ? new Date(starts_at) : undefined;
  if (start && !(start.getTime() > Date.now() - 60000)) throw new PlayerError(t("tournament.startPast"));
  return {
    ...termsOf(values),
    name,
    format: /** @type {Schemas["TournamentFormat"]} */ (format),
    starts_at: start?.toISOString(),
    rounds: given("rounds"),
    minutes: given("arena_minutes"),
    games_per_pair: given("games_per_pair"),
    break_seconds: given("break_seconds"),
  };
}
