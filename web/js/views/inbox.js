import { t } from "../i18n/club.js";
import { dotted, shortMoment } from "../i18n/format.js";
import { noticeHref, noticeText } from "../inbox/notices.js";
import { canPush, isPushing, startPush, stopPush } from "../inbox/push.js";
import { api, listGames } from "../net/api.js";
import { inbox } from "../net/inbox.js";
import { session } from "../net/session.js";
import { each, h, setTitle, update } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { accountHref } from "../ui/route.js";
import { gameTitle, names } from "../ui/words.js";

const PAGE = 50;

/** @type {SlowView} */
export async function view(_route, signal) {
  const player = session.player?.id;
  const parts = player
    ? await Promise.all([pushCard(), noticeList(player, signal)])
    : [h("p.lead", {}, t("inbox.nobody")), h("a", { href: accountHref }, t("seat.logIn"))];
  signal.throwIfAborted();
  setTitle(t("inbox.title"));
  return h("div.page.medium", {}, h("h1", {}, t("inbox.title")), parts);
}

/** @param {Api.Summary} game */
const people = (game) => names(game).filter((_, seat) => game.seats[seat] ?? game.reserved[seat]);

/** What the viewer's recent games and tournaments are called, by id. A notice has only the id. @param {string} player */
async function subjects(player) {
  /** @type {[Api.GamePage, Api.Me, Api.TournamentPage]} */
  const [{ games }, { invitations }, { tournaments }] = await Promise.all([
    listGames({ player, limit: "100" }),
    /** @type {Promise<Api.Me>} */ (api("me")),
    /** @type {Promise<Api.TournamentPage>} */ (api("tournaments")),
  ]);
  return Object.fromEntries([
    ...[...games, ...invitations].map((game) => [game.id, dotted(gameTitle(game), people(game).join(", "))]),
    ...tournaments.map(({ id, name }) => [id, name]),
  ]);
}

/** @param {string} player @param {AbortSignal} signal */
async function noticeList(player, signal) {
  /** @type {Api.Notice[]} */
  let notices = [];
  /** @type {Record<string, string>} */
  let called = {};
  /** They stay marked while the page is open, though they count as read. @type {Set<number>} */
  const fresh = new Set();
  let shown = PAGE;

  async function load() {
    /** @type {[Api.Inbox, Record<string, string>]} */
    const [all, found] = await Promise.all([
      /** @type {Promise<Api.Inbox>} */ (api("inbox")),
      subjects(player),
    ]);
    [notices, called] = [all.notices.filter(noticeText).reverse(), found];
    update(el);
  }
  function showMore() {
    shown += PAGE;
    update(el);
  }
  /** @param {() => Api.Notice} notice */
  function row(notice) {
    const { n, at, game, tournament } = notice();
    return h(
      "li",
      { class: () => fresh.has(n) && "fresh" },
      h(
        "div",
        {},
        h("a.name", { href: noticeHref(notice()) }, noticeText(notice())),
        h("small", {}, () => dotted(called[String(tournament)], called[String(game)], shortMoment(at))),
      ),
      h("span.tag.place", { hidden: () => !fresh.has(n) }, t("inbox.new")),
    );
  }
  const el = h(
    "div.stack.paged",
    {},
    each(
      h("ul.rows.notices", { hidden: () => !notices.length }),
      () => notices.slice(0, shown),
      ({ n }) => n,
      row,
    ),
    h("button", { hidden: () => notices.length <= shown, onclick: showMore }, t("list.more")),
    h("p.empty", { hidden: () => notices.length > 0 }, t("inbox.none")),
  );

  // Several often come together.
  let timer = 0;
  inbox.listen(() => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || load().catch(() => {}), 200);
  }, signal);
  await load();
  inbox.readWhileShown(({ n }) => Boolean(fresh.add(n)), signal);
  inbox.addEventListener("change", () => update(el), { signal });
  update(el);
  return el;
}

async function pushCard() {
  if (!canPush()) return h("p.muted", {}, t("push.unavailable"));
  let on = await isPushing();
  return form(
    "card joined push",
    async () => {
      await (on ? stopPush() : startPush());
      on = !on;
    },
    h("p", { role: "status" }, () => t(on ? "push.isOn" : "push.offer")),
    h("button", { class: () => !on && "primary" }, () => t(on ? "push.stop" : "push.start")),
  );
}
