import { roughDuration } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { holdStill } from "../lobby/hold-still.js";
import { MyGames, unfinishedGames } from "../lobby/my-games.js";
import { newGame } from "../lobby/new-game.js";
import { invitationsList, loadPeople, onlineList, seeksList } from "../lobby/people.js";
import { findPlayer } from "../lobby/seat-fields.js";
import { thumbnails } from "../lobby/thumbnails.js";
import { connection } from "../net/connection.js";
import { inbox } from "../net/inbox.js";
import { session } from "../net/session.js";
import { h, setTitle, update } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { gameList, gameStatus } from "../ui/game-list.js";
import { ensureName } from "../ui/name.js";
import { showError } from "../ui/notify.js";
import { go, parseLink } from "../ui/route.js";
import { sound } from "../ui/sound.js";
import { freeSeats, openSeats } from "../ui/words.js";

/** The lobby's own feed says nothing of turns, so the viewer's games are asked for this often. */
const POLL_MS = 5000;
const ROWS = 30;
const THUMBNAILS = 4;
const MOST_INVITEES = 5;

/** @type {SlowView} */
export async function view(route, signal) {
  const mine = new MyGames();
  // Over REST first, which also tells whether this server wants a key.
  let [listed, people] = await Promise.all([
    unfinishedGames({ limit: String(ROWS) }),
    loadPeople(true),
    mine.load(),
  ]);
  const named = route.getAll("with").slice(0, MOST_INVITEES);
  const found = await Promise.all(named.map((name) => findPlayer(name).catch(showError)));
  const invitees = found.flatMap((player) => (player && player.id !== session.player?.id ? [player] : []));
  signal.throwIfAborted();

  let invited = people.invitations.length > 0;
  /** The rows on show, which lag behind while a pointer is among them. */
  let shown = arrange(mine, listed, people, []);
  /** @param {() => Api.Summary} game */
  const timeLeft = (game) => () => {
    const seconds = mine.secondsLeft(game());
    return seconds !== undefined && t("lobby.timeLeft", { time: roughDuration(seconds) });
  };
  const own = h(
    "section.own",
    { hidden: () => !shown.own.length },
    h("h2", {}, t("lobby.yourGames")),
    gameList(
      () => shown.own,
      (game) => gameStatus(game, timeLeft(game)),
    ),
  );
  const lists = h(
    "div.lists",
    {},
    codeBox(),
    invitationsList(() => shown, poll),
    own,
    seeksList(() => shown),
    h(
      "section",
      {},
      h("h2", {}, t("lobby.open")),
      gameList(
        () => shown.open,
        (game) => [
          () => freeSeats(game()),
          h(
            "button.small.primary",
            { disabled: () => !openSeats(game()).length, onclick: () => join(game()) },
            t("lobby.join"),
          ),
        ],
      ),
      h("p.empty", { hidden: () => shown.open.length > 0 }, t("lobby.noneOpen")),
    ),
    h(
      "section.running",
      {},
      h("h2", {}, t("status.playing")),
      thumbnails(() => shown.pictured, signal),
      gameList(
        () => shown.running,
        () => t("lobby.watch"),
      ),
      h("p.empty", { hidden: () => shown.pictured.length > 0 }, t("lobby.noneRunning")),
    ),
    onlineList(() => shown),
  );

  const rearrange = holdStill(
    lists,
    () => {
      shown = arrange(mine, listed, people, shown.pictured);
      update(lists);
    },
    signal,
  );
  const showTitle = () => setTitle(mine.turns ? `● ${t("table.yourTurn")} (${mine.turns})` : "");

  async function poll() {
    const { turns } = mine;
    [people] = await Promise.all([
      document.hidden ? people : loadPeople(invited).catch(() => people),
      mine.load().catch(() => {}),
    ]);
    if (signal.aborted) return;
    if (mine.turns > turns) sound("turn");
    showTitle();
    rearrange();
  }
  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    connection.tell({ type: "lobby", follow: false });
  });

  connection.listen((message) => {
    if (message.type === "lobby") listed = message.games;
    else if (message.type === "lobby_changed") {
      const gone = new Set([...message.removed, ...message.games.map(({ id }) => id)]);
      listed = [...message.games, ...listed.filter(({ id }) => !gone.has(id))];
      if (mine.games.some(({ id }) => gone.has(id))) poll();
    } else return;
    rearrange();
  }, signal);
  // A private server refuses until there is a name; the lists then stay as they were fetched.
  connection.whenReady(() => connection.tell({ type: "lobby" }), signal);
  connection.addEventListener("ready", () => mine.forgetClocks(), { signal });
  inbox.listen(({ kind }) => {
    invited ||= kind === "invited";
    if (kind === "invited") poll();
  }, signal);
  document.addEventListener("visibilitychange", () => document.hidden || poll(), { signal });
  showTitle();

  return h(
    "div.page.lobby",
    { "data-has-games": mine.games.length > 0, "data-form-first": route.has("new") },
    h("header", {}, h("h1", {}, t("lobby.title")), h("p.lead", {}, t("lobby.lead"))),
    newGame(route, invitees, signal),
    lists,
  );
}

/**
 * @param {MyGames} mine @param {Api.Summary[]} listed @param {import("../lobby/people.js").People} people
 * @param {Api.Summary[]} pictured A game keeps its thumbnail until it ends.
 */
function arrange(mine, listed, people, pictured) {
  const shownAbove = new Set([...mine.games, ...people.invitations].map(({ id }) => id));
  // An admin's lists have the unlisted games too.
  const others = listed
    .filter((game) => session.seatIn(game) < 0 && !shownAbove.has(game.id) && game.visibility === "public")
    .sort((a, b) => b.created_at.localeCompare(a.created_at));
  const playing = others.filter(({ status }) => status === "playing");
  const kept = pictured.flatMap(({ id }) => playing.find((game) => game.id === id) ?? []);
  const running = [...new Set([...kept, ...playing])];
  return {
    ...people,
    own: mine.games,
    open: others
      .filter(({ status }) => status === "waiting")
      .sort((a, b) => Number(!openSeats(a).length) - Number(!openSeats(b).length))
      .slice(0, ROWS),
    pictured: running.slice(0, THUMBNAILS),
    running: running.slice(THUMBNAILS, ROWS),
  };
}

/** Opens a game by its code, or by a whole invite link. */
function codeBox() {
  return form(
    "joined by-code",
    ({ code }) => go(parseLink(code.trim()) ?? { game: code.trim() }),
    h("input", {
      name: "code",
      required: true,
      placeholder: t("lobby.haveCode"),
      "aria-label": t("lobby.code"),
      autocomplete: "off",
    }),
    h("button", {}, t("lobby.openCode")),
  );
}

/** @param {Api.Summary} game */
async function join({ id, code }) {
  if (await ensureName())
    connection.request({ type: "join", game: id }).then(() => go({ game: code }), showError);
}
