// The positions of both lessons. A step's words are `lesson.NAME.title`, `.task` and `.done` in the catalogue.

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {Api.Rules} rules
 * @property {string[]} moves Played before the learner's.
 * @property {RegExp} answer The moves that do what the step asks.
 */

/** @param {string} name @param {string} moves @param {RegExp} answer @returns {Step} */
const hex = (name, moves, answer) => ({
  name,
  rules: { kind: "hex", size: 5 },
  moves: moves.split(" "),
  answer,
});

/**
 * @param {string} name @param {RegExp} answer @param {Api.ChexsPosition} setup @param {string[]} moves
 * @returns {Step}
 */
const chexs = (name, answer, setup, moves = []) => ({ name, rules: { kind: "chexs", setup }, moves, answer });

/** Two armies whose kings stand out of the way. @param {Api.ArmyPosition["pieces"]} white @param {Api.ArmyPosition["pieces"]} black @param {string[]} unmoved */
const duel = (white, black, unmoved = []) => ({
  armies: [
    { owner: 0, pieces: { b1: "K", ...white }, unmoved: unmoved.filter((cell) => cell in white) },
    { owner: 1, pieces: { k7: "K", ...black }, unmoved: unmoved.filter((cell) => cell in black) },
  ].map((army) => /** @type {Api.ArmyPosition} */ (army)),
});

/** White has a king on `king`, and Black one out of the way. @param {string} king @param {Api.ArmyPosition["pieces"]} black @returns {Api.ChexsPosition} */
const kingOn = (king, black) => ({
  armies: [
    { owner: 0, pieces: { [king]: "K", c1: "P" } },
    { owner: 1, pieces: { k7: "K", ...black } },
  ],
});

/** @type {Record<Api.Rules["kind"], Step[]>} */
export const LESSONS = {
  hex: [
    hex("connect", "d1 b3 d2 c2 c3 d3 c4 d4", /^[bc]5$/),
    hex("blue", "a1 a3 b1 b3 c1 c3 e5 d3 d1", /^e[23]$/),
    hex("bridge", "c2 e1 b4 c3", /^b3$/),
    hex("swap", "b3", /^swap$/),
  ],
  chexs: [
    chexs("rook", /^f6c3$/, duel({ f6: "R" }, { c3: "P" })),
    chexs("bishop", /^f6h8$/, duel({ f6: "B", f7: "P", g6: "P" }, { h8: "P" })),
    chexs("queen", /^f6d8$/, duel({ f6: "Q" }, { d8: "P" })),
    chexs("knight", /^f6g8$/, duel({ f6: "N", f7: "P" }, { g8: "P" })),
    chexs("king", /^f6f5$/, kingOn("f6", { f5: "P" })),
    chexs("pawn", /^f4f6$/, duel({ f4: "P" }, { c7: "P" }, ["f4"])),
    chexs("enPassant", /^e6f7$/, { ...duel({ e6: "P" }, { f8: "P" }, ["f8"]), turn: 1 }, ["f8f6"]),
    chexs("promotion", /^f10f11/, duel({ f10: "P" }, { c7: "P" })),
    chexs("check", /^f1/, kingOn("f1", { f6: "R" })),
    chexs("mate", /^f5f10$/, {
      armies: [
        { owner: 0, pieces: { c3: "K", f5: "Q", f2: "R" } },
        { owner: 1, pieces: { f11: "K", k1: "N" } },
        { owner: 2, pieces: { l6: "K", l3: "R" } },
      ],
    }),
  ],
};
