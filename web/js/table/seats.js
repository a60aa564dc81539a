import { session } from "../net/session.js";
import { h, redraw } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { playerLink } from "../ui/words.js";

const LOW_TIME_MS = 20000;
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/** @param {number} ms */
function clockText(ms) {
  if (ms < 10000) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  const two = (/** @type {number} */ number) => String(number % 60).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** The players, with their colours or armies, presence and clocks. @param {import("./table.js").Table} table @param {() => Scene} scene @returns {Panel} */
export function seatsPanel(table, scene) {
  const rows = table.state.seats.map(() => h("li.seat"));
  const clocks = rows.map(() => h("span.clock", { role: "timer" }));

  function tick() {
    for (const [seat, el] of clocks.entries()) {
      const ms = rows[seat].classList.contains("out") ? undefined : table.clock(seat);
      const text = ms === undefined ? "" : clockText(ms);
      if (el.textContent !== text) el.textContent = text;
      el.classList.toggle("low", ms !== undefined && ms < LOW_TIME_MS);
    }
  }
  const timer = table.state.clock ? setInterval(tick, 100) : 0;
  table.signal.addEventListener("abort", () => clearInterval(timer));

  /** @param {HTMLElement} row @param {number} seat */
  function draw(row, seat) {
    const { state, presence, over } = table;
    const { position, turn } = scene();
    const player = state.seats[seat];
    const side = table.side(seat, position);
    const waiting = state.status === "waiting";
    const host = waiting && state.creator === session.player?.id;
    const away = Boolean(player && !player.bot && !over && presence && !presence.connected.includes(seat));
    const rank = state.result?.ranks[seat];
    const place = rank && (rows.length > 2 ? PLACES[rank - 1] : state.result?.winner === seat && "Won");
    row.ariaCurrent = state.status === "playing" && turn === seat ? "true" : null;
    row.classList.toggle("out", side.out);
    const inputs = [state.seats, state.status, host, away, place, table.seat, position];
    redraw(row, inputs, () => [
      side.mark,
      h(
        "div.sitter",
        {},
        h(
          "div.title",
          {},
          player ? playerLink(player) : h("span.name.muted", {}, "Free seat"),
          seat === table.seat && h("span.tag", {}, "you"),
        ),
        h(
          "div.detail",
          {},
          place && h("span.tag.place", {}, place),
          away && h("span.tag.away", {}, "away"),
          side.detail,
        ),
      ),
      waiting && !player && table.seat < 0 && session.player
        ? h("button.small", { onclick: () => table.ask({ type: "join", seat }) }, "Sit here")
        : clocks[seat],
      host &&
        player &&
        seat !== table.seat &&
        iconButton("close", `Remove ${player.name}`, () => table.ask({ type: "kick", seat })),
    ]);
  }

  return {
    el: h("ol.seats", { "aria-label": "Players" }, rows),
    update() {
      rows.forEach(draw);
      tick();
    },
  };
}
