// The players, with their colours or armies, presence and clocks.

import { clockText } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { session } from "../net/session.js";
import { drawing, h, onChange, update } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { sound } from "../ui/sound.js";
import { profileHref } from "../ui/words.js";
import { splitTime } from "./clocks.js";
import { wasKicked } from "./kicks.js";

const LOW_TIME_MS = 20000;
const TICK_MS = 100;

/** @param {TablePage} page */
export function seatsPanel(page) {
  const { table } = page;
  const clocks = table.state.seats.map((_, seat) => clock(page, seat));
  const timer = table.state.clock ? setInterval(() => clocks.forEach(update), TICK_MS) : 0;
  table.signal.addEventListener("abort", () => clearInterval(timer));
  return h(
    "ol.seats",
    { "aria-label": t("table.players") },
    clocks.map((el, seat) => seatRow(page, seat, el)),
  );
}

/** @param {TablePage} page @param {number} seat */
function clock(page, seat) {
  const { table, playback } = page;
  const control = table.state.clock;
  const live = control && "initial" in control ? control : undefined;
  const overtime = live?.overtime;
  const low = live ? Math.min(LOW_TIME_MS, (1000 * (overtime?.seconds ?? live.initial)) / 3) : LOW_TIME_MS;
  function left() {
    if (table.kind.isOut(page.scene.position, seat)) return undefined;
    return table.over && !playback.latest ? table.timeline.clock(seat, playback.at) : table.clocks.left(seat);
  }
  const parts = () => splitTime(left() ?? 0, control);
  // The end of the main time costs nothing while periods follow it.
  const isLow = () => left() !== undefined && parts().ms < low && (!overtime || parts().inOvertime);
  const isStill = () => !table.over && (table.clocks.paused || table.clocks.isStopped(seat));
  function periods() {
    const { periods, inOvertime } = parts();
    return left() !== undefined && `${inOvertime ? "×" : "+"}${periods}`;
  }
  const isUrgent = () => seat === table.seat && table.playing && isLow();
  const el = h(
    "span.clock",
    { role: "timer", class: () => (isStill() ? "paused" : isLow() && "low") },
    () => left() !== undefined && clockText(parts().ms),
    overtime &&
      h(
        "small",
        { title: () => t("clock.periods", { count: parts().periods }) },
        periods,
        h("span.period", {}, () => left() !== undefined && !parts().inOvertime && `×${overtime.seconds}`),
      ),
  );
  return onChange(el, isUrgent, () => isUrgent() && sound("lowTime"));
}

/** @param {TablePage} page @param {number} seat @param {HTMLElement} clock */
function seatRow(page, seat, clock) {
  const { table, playback } = page;
  const { kind } = table;
  const player = () => table.state.seats[seat];
  const waiting = () => table.state.status === "waiting";
  const kept = () => table.state.reserved[seat];
  const free = () => !player() && !kept() && table.state.source === "played";
  const turn = () => (table.over && !playback.latest ? page.scene.turn : table.state.turn);
  const away = () =>
    player() && !player()?.bot && !table.over && table.presence?.connected.includes(seat) === false;
  const canSit = () =>
    waiting() && free() && table.seat < 0 && !table.invited && session.player && !wasKicked(table.state);
  const canKick = () => waiting() && table.hosting && !free() && seat !== table.seat;
  function place() {
    const { result, seats } = table.state;
    if (!result) return "";
    return seats.length > 2 ? tOf("place", result.ranks[seat]) : result.winner === seat && t("seat.won");
  }
  function looks() {
    const { position } = page.scene;
    const armies = "armies" in position && position.armies.map((army) => ({ ...army, pieces: null }));
    return [table.names, armies, "red_seat" in position && position.red_seat];
  }

  return h(
    "li.seat",
    {
      class: () => kind.isOut(page.scene.position, seat) && "out",
      "aria-current": () => !waiting() && turn() === seat,
    },
    drawing(h("span.badge"), looks, () => kind.mark(page.scene.position, seat)),
    h(
      "div.title",
      {},
      h(
        "a.name",
        { class: () => !player() && "muted", href: () => profileHref(player() ?? kept()) },
        h("bdi", {}, () => (free() ? t("seat.free") : table.names[seat])),
      ),
      h("span.tag.you", { hidden: () => seat !== table.seat }, t("seat.you")),
    ),
    h(
      "div.detail",
      {},
      h("span.tag.place", { hidden: () => !place() }, place),
      h("span.tag", { hidden: () => !waiting() || Boolean(player()) || !kept() }, t("seat.invited")),
      h("span.tag", { hidden: () => !player()?.engine }, () => player()?.engine && t("players.engine")),
      h("span.tag.away", { hidden: () => !away() }, () => away() && t("seat.away")),
      drawing(h("span.commands"), looks, () => kind.side(page.scene.position, seat, table.names)),
    ),
    h(
      "div.end",
      {},
      h("span", { hidden: waiting }, clock),
      h(
        "button.small",
        { hidden: () => !canSit(), onclick: () => table.ask({ type: "join", seat }) },
        t("seat.sit"),
      ),
      iconButton(
        "close",
        () => t("seat.remove", { name: table.names[seat] }),
        () => table.ask({ type: "kick", seat }),
        { hidden: () => !canKick() },
      ),
    ),
  );
}
