// How to play. The diagrams are fixed pictures, apart from the starting array, which is the server's.

import { target } from "../board/chexs-drawing.js";
import { armiesOf } from "../board/chexs-words.js";
import { chexsPicture, hexPicture } from "../board/emblems.js";
import { api } from "../net/api.js";
import { h, setTitle } from "../ui/dom.js";
import { kindTabs } from "../ui/tabs.js";
import { KINDS } from "../ui/words.js";

/** @type {SlowView} */
export async function view(route) {
  const kind = route.get("rules") === "hex" ? "hex" : "chexs";
  const body = kind === "hex" ? hex() : await chexs();
  setTitle(`How to play ${KINDS[kind]}`);
  return h(
    "div.page.rules",
    {},
    h("header.row.apart", {}, h("h1", {}, `How to play ${KINDS[kind]}`), kindTabs("rules", kind)),
    body,
  );
}

/** @param {string} title @param {Child} text @param {Element} picture */
const plate = (title, text, picture) =>
  h("figure.card", {}, picture, h("figcaption", {}, h("h3", {}, title), h("p", {}, text)));

/** @param {string} title @param {Child[]} children */
const part = (title, ...children) => h("section", {}, h("h2", {}, title), children);

/** Marks a rule that the inventor's text leaves open. */
const ours = () => h("abbr", { title: "A Hexhall ruling" }, "†");

function hex() {
  const chain = "d1 d2 c3 c4 b5";
  return [
    h(
      "p.lead",
      {},
      "Take turns to place one stone on any empty cell. Stones never move, and there are no draws.",
    ),
    part(
      "Connect, or swap",
      h(
        "div.plates",
        {},
        plate(
          "Join your edges",
          "Red moves first and joins the two red edges; Blue joins the blue ones. The first unbroken chain wins.",
          hexPicture("A red chain from top to bottom", 5, { red: chain, blue: "b3 c2 d3 d4", chain }),
        ),
        plate(
          "A strong first move…",
          "Moving first is an advantage, so the second player may answer the first stone with a swap.",
          hexPicture("One red stone on b4", 5, { red: "b4" }),
        ),
        plate(
          "…can be taken",
          "The stone turns blue and is mirrored, and Red moves again. Under “swap sides” it stays, and the players change colours.",
          hexPicture("One blue stone on d2", 5, { blue: "d2" }),
        ),
      ),
    ),
  ];
}

/** @param {string} description @param {Api.ArmyPosition["pieces"]} pieces @param {string} free @param {Api.ArmyPosition["pieces"]} prey */
function reach(description, pieces, free, prey = {}) {
  return chexsPicture(
    description,
    3,
    [
      { owner: 0, pieces },
      { owner: 1, pieces: prey },
    ],
    (cells) =>
      [...cells.values()].map((cell) =>
        cell.name in prey
          ? target(cell, "capture")
          : free.split(" ").includes(cell.name) && target(cell, "free"),
      ),
  );
}

async function chexs() {
  /** @type {Api.Analysis | undefined} */
  const start = await api("analysis", "POST", { rules: { kind: "chexs", players: 3 }, moves: [] }).catch(
    () => undefined,
  );
  const lines = "d1 d2 d3 d5 d6 d7 a1 b2 c3 e4 f4 g4 a4 b4 c4 e3 f2 g1";
  const diagonals = "b3 c2 c5 e2 e5 f3";
  /** @param {string} description @param {Partial<Api.ArmyPosition>} red @param {Api.ArmyPosition["pieces"]} black */
  const fate = (description, red, black) =>
    chexsPicture(description, 2, [
      { owner: 0, pieces: { c1: "R" } },
      { owner: 1, pieces: black },
      { owner: 2, pieces: { c4: "K", b4: "P", d4: "N" }, ...red },
    ]);
  return [
    h(
      "div.opening",
      {},
      h(
        "div.stack",
        {},
        h(
          "p.lead",
          {},
          "Chess on hexagons for two to six players, by Stephen P. Kennedy. Mate a king and its whole army becomes yours. The last player with an army wins.",
        ),
        h(
          "p",
          {},
          "Each player starts in a corner",
          ours(),
          ", and turns go clockwise",
          ours(),
          ". On your turn you make one move, with any army you own.",
        ),
        h(
          "p",
          {},
          "Pieces keep their army’s colour for good. The small shape on each piece is the mark of the player who owns it now.",
        ),
        h("p", {}, "You need not learn it all first: choose a piece, and the board shows where it may go."),
      ),
      start && chexsPicture("The start of a game for three", 5, armiesOf(start.position)),
    ),
    part(
      "The pieces",
      h(
        "div.plates",
        {},
        plate(
          "Rook",
          "Slides across edges, in six directions.",
          reach("A rook's six lines", { d4: "R" }, lines),
        ),
        plate(
          "Bishop",
          "Slides through corners, on its own colour. It slips between the pieces on either side.",
          reach("A bishop's six diagonals", { d4: "B" }, diagonals),
        ),
        plate(
          "Queen",
          "Moves as a rook or a bishop.",
          reach("A queen's twelve lines", { d4: "Q" }, `${lines} ${diagonals}`),
        ),
        plate(
          "King",
          "One step across an edge. No diagonal step, and no castling.",
          reach("A king's six steps", { d4: "K" }, "d3 d5 c3 c4 e3 e4"),
        ),
        plate(
          "Knight",
          "Jumps two cells in a line, then one to the side.",
          reach("A knight's twelve jumps", { d4: "N" }, "a2 a3 b1 b5 c1 c6 e1 e6 f1 f5 g2 g3"),
        ),
        plate(
          "Pawn",
          "One step away from its army’s corner, or two at first. It captures to either side of forward, en passant too. At the far edge it becomes a piece that its army has lost.",
          reach("A pawn's steps and captures", { d3: "P" }, "d4 d5", { c3: "P", e3: "P" }),
        ),
      ),
    ),
    part(
      "Winning armies",
      h(
        "div.plates.four",
        {},
        plate(
          "Check",
          "The flag shows who checks a king, in order. Mate is judged only when its owner’s turn comes, so others may still interfere.",
          fate("A red king checked by a white rook", { checked_by: [0] }, {}),
        ),
        plate(
          "Handover",
          "An army whose king cannot be freed goes to whoever checked it first. A disc and the new owner’s mark show it.",
          fate("The red army, now owned by white", { owner: 0 }, {}),
        ),
        plate(
          "Contested",
          [
            "If a rival checks it too, the army is contested until one attack ends",
            ours(),
            ". It moves only to free its king, and anyone may capture its other pieces.",
          ],
          fate("The red army, contested", { owner: 0, checked_by: [1], contested: true }, { a2: "R" }),
        ),
        plate(
          "Abandoned",
          [
            "When a player leaves, armies in check are handed over. The rest lose their kings and stay as obstacles",
            ours(),
            ".",
          ],
          fate("The red army, abandoned", { owner: null, pieces: { b4: "P", d4: "N" } }, {}),
        ),
      ),
    ),
    part(
      "Good to know",
      h(
        "ul.prose",
        {},
        h(
          "li",
          {},
          "You may not put one of your safe kings in check, and if you can free a king you must",
          ours(),
          ".",
        ),
        h(
          "li",
          {},
          "A move that leaves another of your kings in check is costly: you lose that army. You are asked first.",
        ),
        h(
          "li",
          {},
          "If its army has lost nothing, a pawn waits at the far edge, and can promote there later",
          ours(),
          ". Choose it twice to do so.",
        ),
        h(
          "li",
          {},
          "A player with no legal move is skipped. If only two are left, or nobody can move, it is a draw",
          ours(),
          ".",
        ),
        h(
          "li",
          {},
          "Bare kings, a third repetition, and fifty moves each without progress are draws too",
          ours(),
          ".",
        ),
      ),
      h("p.muted", {}, "† Our ruling, where Kennedy’s text leaves a gap."),
    ),
  ];
}
