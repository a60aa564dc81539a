import { api } from "../net/api.js";
import { link } from "../net/link.js";
import { session } from "../net/session.js";
import { h, redraw, setTitle } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { freeSeats, gameRow, isMyTurn } from "../ui/game-list.js";
import { ensureName } from "../ui/name.js";
import { complain } from "../ui/notify.js";
import { go, href } from "../ui/route.js";
import { sound } from "../ui/sound.js";
import { newGame } from "./new-game.js";

/** The lobby's own feed says nothing of turns, so the viewer's games are asked for this often. */
const POLL_MS = 5000;
const ROWS = 30;

/** @param {string} query @returns {Promise<Api.Summary[]>} */
const games = async (query) => /** @type {Api.GamePage} */ (await api(`games?${query}`)).games;

/** @param {string} filter */
const unfinished = async (filter) =>
  (await Promise.all(["playing", "waiting"].map((status) => games(`status=${status}&${filter}`)))).flat();

const myGames = async () => (session.player ? unfinished(`player=${session.player.id}&limit=200`) : []);

/** @type {SlowView} */
export async function view(_route, signal) {
  // Over REST first, which also tells whether this server wants a key.
  let [listed, mine] = await Promise.all([unfinished(`limit=${ROWS}`), myGames()]);
  signal.throwIfAborted();
  const [own, open, running] = [h("section"), h("section"), h("section")];

  function draw() {
    const others = listed.filter((game) => session.seatIn(game) < 0);
    const turns = mine.filter(isMyTurn).length;
    setTitle(turns ? `● Your turn (${turns})` : "");
    own.hidden = !mine.length;
    section(
      own,
      "Your games",
      "",
      mine.toSorted((a, b) => Number(isMyTurn(b)) - Number(isMyTurn(a))),
      () => undefined,
    );
    section(
      open,
      "Open tables",
      "Nobody is waiting. Create a game, then send its link or add a bot.",
      others.filter(({ status }) => status === "waiting").slice(0, ROWS),
      (game) => [freeSeats(game), h("button.small.primary", { onclick: () => join(game) }, "Join")],
    );
    section(
      running,
      "Being played",
      "No games to watch just now.",
      others.filter(({ status }) => status === "playing").slice(0, ROWS),
      (game) => h("a.button.small", { href: href({ game: game.code }) }, "Watch"),
    );
  }

  async function poll() {
    const waiting = mine.filter(isMyTurn).length;
    mine = await myGames().catch(() => mine);
    if (signal.aborted) return;
    if (mine.filter(isMyTurn).length > waiting) sound("turn");
    draw();
  }
  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  link.listen((message) => {
    if (message.type === "lobby") listed = message.games;
    else if (message.type === "lobby_changed") {
      const gone = new Set([...message.removed, ...message.games.map(({ id }) => id)]);
      listed = [...message.games, ...listed.filter(({ id }) => !gone.has(id))];
      listed.sort((a, b) => b.created_at.localeCompare(a.created_at));
      if (mine.some(({ id }) => gone.has(id))) poll();
    } else return;
    draw();
  }, signal);
  // A private server refuses until there is a name; the lists then stay as they were fetched.
  link.subscribe(
    () => link.request({ type: "lobby" }).catch(() => {}),
    { type: "lobby", follow: false },
    signal,
  );
  draw();

  return h(
    "div.page.lobby",
    {},
    h(
      "header",
      {},
      h("h1", {}, "Pull up a chair."),
      h("p.lead", {}, "Hex for two, Chexs for up to six. Start a game and send the link."),
    ),
    own,
    newGame(signal),
    h(
      "div.lists",
      {},
      open,
      running,
      form(
        "joined by-code",
        ({ code }) => go({ game: code.trim() }),
        h("input", {
          name: "code",
          required: true,
          placeholder: "Have a code?",
          "aria-label": "Game code",
          autocomplete: "off",
        }),
        h("button", {}, "Open"),
      ),
    ),
  );
}

/** @param {HTMLElement} el @param {string} title @param {string} empty @param {Api.Summary[]} rows @param {(game: Api.Summary) => Child} aside */
function section(el, title, empty, rows, aside) {
  redraw(el, rows, () => [
    h("h2", {}, title),
    rows.length
      ? h(
          "ul.games",
          {},
          rows.map((game) => gameRow(game, aside(game))),
        )
      : h("p.empty", {}, empty),
  ]);
}

/** @param {Api.Summary} game */
async function join({ id, code }) {
  if (await ensureName()) link.request({ type: "join", game: id }).then(() => go({ game: code }), complain);
}
