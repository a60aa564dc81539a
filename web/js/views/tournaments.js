import { labels, t } from "../i18n/club.js";
import { dotted } from "../i18n/format.js";
import { newTournament } from "../tournament/new-tournament.js";
import { progress, tournamentTerms } from "../tournament/words.js";
import { h, setTitle } from "../ui/dom.js";
import { pagedList } from "../ui/paged-list.js";
import { href } from "../ui/route.js";
import { tabs } from "../ui/tabs.js";

const STATUSES = ["waiting", "playing", "finished"];

/** @param {() => Api.TournamentSummary} tournament */
function row(tournament) {
  const { id, name, entrants } = tournament();
  return h(
    "div",
    { "data-row": id },
    h("a.name", { href: href({ tournament: id }), dir: "auto" }, name),
    h("small", {}, tournamentTerms(tournament())),
    h("small", {}, dotted(progress(tournament()), t("tournament.entrants", { count: entrants }))),
  );
}

/** @type {SlowView} */
export async function view(route, signal) {
  const wanted = route.get("tournaments");
  if (wanted === "new") return newTournament(signal);
  const status = STATUSES.find((status) => status === wanted) ?? "";
  const list = pagedList("tournaments", ({ id }) => id, row, t("tournament.none"));
  await list.load("tournaments", status ? { status } : {});
  setTitle(t("nav.tournaments"));
  const filters = { "": t("common.all"), ...labels("stage", STATUSES) };
  return h(
    "div.page.medium",
    {},
    h(
      "header.row.apart",
      {},
      h("h1", {}, t("nav.tournaments")),
      h("a.button.primary", { href: href({ tournaments: "new" }) }, t("tournament.new")),
    ),
    tabs(t("table.status"), filters, status, (tournaments) => ({ tournaments })),
    list.el,
  );
}
