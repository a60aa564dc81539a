// Whom each seat of a new game is for: the creator, a named player, a bot, or anyone.

import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { each, h } from "../ui/dom.js";
import { reword } from "../ui/errors.js";
import { field } from "../ui/form.js";
import { botLevels, guestTag } from "../ui/words.js";

/** @typedef {import("../ui/form.js").Values} Values */

const TYPING_MS = 200;
const SUGGESTIONS = "8";

/** Only a registered name is unique. @param {Api.Player} player */
const labelOf = (player) => (player.guest ? `${player.name} ${guestTag(player)}` : player.name);

/**
 * @param {Values} chosen @param {() => number} seats
 * @param {Api.Player[]} invitees Who sit after the creator, to begin with.
 */
export function seatFields(chosen, seats, invitees) {
  /** The ids of the players that have been suggested. */
  const known = new Map(invitees.map((player) => [labelOf(player), String(player.id)]));
  const suggestions = h("datalist", { id: "player-names" });
  let [timer, typed] = [0, ""];

  async function suggest() {
    const name_contains = typed.replace(/ #\w*$/, "");
    const asked = typed;
    /** @param {Values} filters @returns {Promise<Api.MemberPage>} */
    const find = (filters) =>
      api(`players?${new URLSearchParams({ ...filters, name_contains, limit: SUGGESTIONS })}`);
    // Guests are found only while they are here.
    const pages = await Promise.all([find({ online: "true" }), find({})]);
    if (asked !== typed) return;
    const found = pages
      .flatMap(({ players }) => players)
      .filter(({ id, banned }) => !banned && id !== session.player?.id);
    for (const player of found) known.set(labelOf(player), String(player.id));
    const labels = [...new Set(found.map(labelOf))];
    suggestions.replaceChildren(...labels.map((value) => h("option", { value })));
  }
  /** @param {Event} event */
  function search({ target }) {
    typed = /** @type {HTMLInputElement} */ (target).value.trim();
    clearTimeout(timer);
    timer = setTimeout(() => suggest().catch(() => {}), TYPING_MS);
  }

  /** @param {() => number} place */
  function row(place) {
    const seat = place();
    const invitee = invitees[seat - 1];
    const who = `who${seat}`;
    const first = seat === 0 ? "me" : invitee ? "player" : "anyone";
    chosen[who] = first;
    const options = () =>
      Object.entries({ me: t("who.me"), player: t("who.player"), anyone: t("who.anyone") }).concat(
        Object.entries(botLevels(chosen.kind)).map(([level, label]) => [
          level,
          t("who.bot", { level: label }),
        ]),
      );
    const unnamed = () => chosen[who] !== "player";
    return h(
      "div.pair",
      {},
      field(
        t("seat.numbered", { number: seat + 1 }),
        each(
          h("select", { name: who }),
          options,
          ([value]) => value,
          (option) => h("option", { value: option()[0], selected: option()[0] === first }, option()[1]),
        ),
      ),
      h("input", {
        name: `name${seat}`,
        value: invitee && labelOf(invitee),
        list: suggestions.id,
        required: true,
        maxlength: 40,
        autocomplete: "off",
        placeholder: t("account.name"),
        "aria-label": t("who.name", { number: seat + 1 }),
        hidden: unnamed,
        disabled: unnamed,
        oninput: search,
        onfocus: search,
      }),
    );
  }

  /** @param {Values} values @param {number} seat @returns {Promise<Schemas["Invitee"] | null>} */
  async function inviteeOf(values, seat) {
    const who = values[`who${seat}`];
    if (who === "me") return String(session.player?.id);
    if (who !== "player") return who === "anyone" ? null : { bot: Number(who) };
    const name = values[`name${seat}`].trim();
    return known.get(name) ?? String((await findPlayer(name)).id);
  }

  const places = () => [...Array(seats()).keys()];
  return {
    el: [each(h("div.stack"), places, (seat) => seat, row), suggestions],
    /** The `players` of `create`. @param {Values} values */
    playersOf: (values) => Promise.all(places().map((seat) => inviteeOf(values, seat))),
  };
}

/** @param {string} name Or an id. */
export async function findPlayer(name) {
  /** @type {Api.Profile} */
  const { player } = await api(`players/${encodeURIComponent(name.replace(/^\.*$/, "-"))}`).catch(
    reword("not_found", t("who.unknown", { name })),
  );
  return player;
}
