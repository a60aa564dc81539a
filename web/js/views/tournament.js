// One tournament, from its entries to its final standings.

import { t, tOf } from "../i18n/club.js";
import { dotted, sentences } from "../i18n/format.js";
import { thumbnails } from "../lobby/thumbnails.js";
import { api } from "../net/api.js";
import { inbox } from "../net/inbox.js";
import { session } from "../net/session.js";
import { staff } from "../net/staff.js";
import { bracket } from "../tournament/bracket.js";
import { crosstable } from "../tournament/crosstable.js";
import { entryPanel } from "../tournament/entry.js";
import { Follower } from "../tournament/follower.js";
import { actsPanel, organiserPanel } from "../tournament/organiser.js";
import { roundsPanel } from "../tournament/rounds.js";
import { standingsPanel } from "../tournament/standings.js";
import { progress, tournamentTerms } from "../tournament/words.js";
import { sheet } from "../ui/dialog.js";
import { h, setTitle, update } from "../ui/dom.js";
import { goToNextGame } from "../ui/game-alerts.js";
import { pageLink } from "../ui/route.js";
import { download, linkField } from "../ui/share.js";
import { ruleOptions } from "../ui/words.js";

/** @type {SlowView} */
export async function view(route, signal) {
  /** @type {Api.Tournament} */
  const state = await api(`tournaments/${encodeURIComponent(route.get("tournament")?.trim() || "-")}`);
  signal.throwIfAborted();
  const follower = new Follower(state, signal);
  const { id, name, format, organiser, games_per_pair, minutes } = state;
  setTitle(name);
  goToNextGame(id, () => true, signal);
  inbox.readWhileShown(({ tournament, game }) => tournament === id && !game, signal);

  const el = h(
    "div.page.tournament",
    {},
    h(
      "header.stack",
      {},
      h("h1", { dir: "auto" }, name),
      h("p.lead", {}, dotted(tournamentTerms(state), ...ruleOptions(state.rules))),
      h(
        "p.muted",
        {},
        sentences(
          tOf("formatText", format),
          minutes && t("tournament.lasts", { count: minutes }),
          games_per_pair > 1 && t("tournament.eachTable", { count: games_per_pair }),
          t("tournament.organiser", { name: organiser.name }),
        ),
      ),
      h(
        "div.row.apart",
        {},
        h("strong.progress", { role: "status" }, () =>
          dotted(progress(follower.state), follower.state.paused && !follower.over && t("table.paused")),
        ),
        h(
          "div.row",
          {},
          h("button.small", { onclick: () => share(state) }, t("invite.link")),
          h("button.small", { onclick: () => openDownloads(follower.state) }, t("download.title")),
        ),
      ),
    ),
    entryPanel(follower),
    organiserPanel(follower),
    format === "knockout" && bracket(follower),
    standingsPanel(follower),
    h(
      "section",
      { hidden: () => !follower.boards.length },
      h("h2", {}, t("status.playing")),
      thumbnails(() => follower.boards, signal),
    ),
    (format === "swiss" || format === "round_robin") && crosstable(follower),
    roundsPanel(follower),
    actsPanel(follower),
  );
  follower.onchange = () => update(el);
  session.addEventListener("change", follower.onchange, { signal });
  staff.addEventListener("change", follower.onchange, { signal });
  return el;
}

/** @param {Api.Tournament} tournament */
function share({ id }) {
  const { key } = session;
  sheet(t("invite.link"), linkField(t("tournament.link"), pageLink({ tournament: id, ...(key && { key }) })));
}

/** @param {Api.Tournament} tournament */
function openDownloads({ id, rules, games }) {
  const record = rules.kind === "hex" ? "sgf" : "pgn";
  const stem = `hexhall-${id.slice(0, 8)}`;
  /** @param {string} format */
  const gamesButton = (format) =>
    h(
      "button",
      {
        disabled: !games.length,
        onclick: () => download(`export?tournament=${id}&format=${format}`, `${stem}-games.${format}`),
      },
      t("tournament.gamesFile", { format: format.toUpperCase() }),
    );
  sheet(
    t("download.title"),
    h(
      "button",
      { onclick: () => download(`tournaments/${id}/csv`, `${stem}-standings.csv`) },
      t("tournament.standingsFile"),
    ),
    gamesButton(record),
    gamesButton("csv"),
  );
}
