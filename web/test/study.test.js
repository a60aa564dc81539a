import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { phone } from "./support/browser.js";
import {
  cell,
  click,
  downloaded,
  eventually,
  follow,
  offScreen,
  press,
  see,
  stones,
  tap,
} from "./support/page.js";
import { duel, hex, Player } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

const AXE = readFileSync(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");
const hasStones = (page, cells) => eventually(async () => assert.deepEqual(await stones(page), cells));
const rows = (page) => page.locator(".variations > div").allTextContents();

async function isAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

async function place(page, ...names) {
  for (const name of names) {
    await click(cell(page, name));
    await see(page, ".variations [aria-current]", name);
  }
}

test("variations and comments survive a link and a file", async (t) => {
  const page = await open(t, "#analysis");
  await place(page, "f6", "g4");
  await press(page, "Previous move");
  await hasStones(page, ["f6"]);
  await place(page, "e8");
  await page.getByLabel("Comment").fill("<b>solid</b>");
  await see(page, ".comment", "<b>solid</b>");
  await press(page, "Make main line");
  const tree = ["1.f62.e8<b>solid</b>", "2.g4"];
  await eventually(async () => assert.deepEqual(await rows(page), tree));
  await isAccessible(page);

  await press(page, "Share");
  const link = await page.getByLabel("Link to this position").inputValue();
  const { text } = await downloaded(page, () => page.getByRole("button", { name: /SGF/ }).click());
  assert.match(text, /;B\[f6\]\(;W\[e8\]C\[<b>solid<\/b>\]\)\(;W\[g4\]\)/);
  const friend = await open(t, link);
  await hasStones(friend, ["e8", "f6"]);
  assert.deepEqual(await rows(friend), tree);
  await press(friend, "Delete move");
  await press(friend.getByRole("dialog"), "Delete move");
  await hasStones(friend, ["f6"]);
  await press(friend, "Open a record");
  await friend.getByLabel("Or paste").fill(text);
  await press(friend.getByRole("dialog"), "Analyse");
  await eventually(async () => assert.deepEqual(await rows(friend), tree));
  await see(await open(t, link.slice(0, -12)), ".lead", "cut short");
});

test("a position that an import refuses opens, is proved, and can be played from", async (t) => {
  const page = await open(t, "#import", { as: await Player.arrive(server, "Ann") });
  await page.getByLabel("Or paste").fill("(;GM[11]SZ[4]AB[b2][a3]AW[d4]PL[B]C[Red to win])");
  await press(page, "Import");
  await follow(page, "Open the position");
  await hasStones(page, ["a3", "b2", "d4"]);
  assert.equal(await page.getByLabel("Comment").inputValue(), "Red to win");
  await page.getByRole("checkbox", { name: "Engine" }).check();
  await see(page, ".engine", "This result is proved");
  await see(page, ".overlay .best", "100");

  await press(page, "Set up");
  await click(cell(page, "c1"));
  await press(page, "Analyse");
  await see(page, ".engine");
  await hasStones(page, ["a3", "b2", "c1", "d4"]);
  await press(page, "Play from here");
  await press(page, "Create game");
  await see(page, ".status", "Your turn");
  await hasStones(page, ["a3", "b2", "c1", "d4"]);
});

test("Chexs pieces can be set up, and the engine shows the mate", async (t) => {
  const page = await open(t, "#analysis", {
    as: await Player.arrive(server, "Ann"),
    stored: { engine: true },
  });
  await press(page, "New board");
  await page.getByRole("radio", { name: "Chexs" }).check();
  await press(page, "Analyse");
  await see(page, ".board.chexs");
  await press(page, "Set up");
  await press(page, "Clear");
  for (const [colour, piece, name] of [
    ["white", "K", "f9"],
    ["white", "Q", "a5"],
    ["black", "K", "f11"],
  ]) {
    await page.locator("[name=colour]").selectOption(colour);
    await page.locator("[name=piece]").selectOption(piece);
    await click(cell(page, name));
  }
  await press(page, "Analyse");
  await see(page, ".overlay .best .arrow");
  await see(page, ".engine", "This result is proved");
  await click(page.locator(".verdict .line").first());
  await see(page, ".study h1", "White won by mate");
});

test("the engine helps only after the game, whose review marks the blunder", async (t) => {
  const rules = { kind: "hex", size: 3, swap: "none" };
  const { ann, url } = await duel(server, { rules, clock: { per_move: 86400 } }, "a1 b2");
  const page = await open(t, url, { as: ann, stored: { engine: true }, expect: /403/ });
  await follow(page, "Analyse");
  await see(page, ".engine", "no help");
  await place(page, "c3");
  await ann.ask({ type: "resign" });
  await follow(page, "Back to the game");
  await follow(page, "Engine review");
  await see(page, ".review", "The win is proved from move 1");
  await see(page, ".chances-chart circle.blunder");
  await press(page.locator(".review"), "1. a1??");
  await see(page, ".review", "A blunder. The chance went from 100% to 0%.");
  await isAccessible(page);
  await press(page, "Try again from here");
  await press(page, "Create game");
  await see(page, ".status", "Your turn");
  await hasStones(page, []);

  const live = await duel(server, hex(5, { initial: 600 }), "c3");
  const table = await open(t, live.url, { as: live.ann });
  await see(table, ".about");
  assert.equal(await table.getByRole("link", { name: "Analyse" }).count(), 0);
});

for (const kind of ["hex", "chexs"]) {
  test(`a ${kind} puzzle is solved on a phone, and rated`, async (t) => {
    const { puzzles } = await server.api(`puzzles?kind=${kind}&limit=200`);
    const { id } = puzzles.find(
      ({ rules, length }) => length > 1 && (rules.size === 11 || rules.players === 2),
    );
    const { solution } = await server.api(`puzzles/${id}/attempts`, { give_up: true });
    const page = await open(t, `#puzzles=${kind}&id=${id}`, {
      ...phone(390, 844),
      as: await Player.arrive(server, "Ann"),
    });
    await see(page, ".puzzle");
    assert.deepEqual(await offScreen(page, [".board", ".puzzle h1"]), []);
    for (let ply = 0; ply < solution.length; ply += 2) {
      const [from, to] = solution[ply].match(/[a-z]\d+/g);
      await tap(cell(page, from));
      if (to) await tap(cell(page, to));
      await tap(page.locator("button.play"));
      await see(page, ".feedback", solution[ply + 1] ? `The reply is ${solution[ply + 1]}.` : "Solved!");
    }
    await see(page, ".puzzle", /Yours 1\d{3} \(\+\d+\)/);
    await isAccessible(page);
    await press(page, "Next puzzle");
    await eventually(async () => assert.match(page.url(), new RegExp(`id=(?!${id})`)));
    await press(page, "Show the solution");
    await see(page, ".feedback", "The solution:");
  });
}

test("the swap map shows the engine's view, and the games played here", async (t) => {
  const { ann } = await duel(server, hex(4), "d1 swap");
  await ann.ask({ type: "resign" });
  const page = await open(t, "#swap=4");
  await eventually(async () => assert.equal(await page.locator(".swap-map text").count(), 16));
  await click(cell(page, "d1"));
  await see(page, "[role=status]", "It was swapped in 100%, and won 100%.");
  await isAccessible(page);
  await page.getByRole("radio", { name: "Games here" }).check();
  await eventually(async () =>
    assert.deepEqual(await page.locator(".swap-map text").allTextContents(), ["100"]),
  );
});
