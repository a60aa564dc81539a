import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import { button, cell, click, eventually, follow, gone, press, see, stones } from "./support/page.js";
import { duel, hex, members, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

const DAY = { per_move: 86400 };
const hasTitle = (page, pattern) => eventually(async () => assert.match(await page.title(), pattern));
const unread = async (player) => (await player.rest("GET", "inbox")).unread;

test("notices are counted in the header and the title, until their game or the inbox is seen", async (t) => {
  const [ann, bo] = await members(server, "Ada", "Ben");
  const invite = () => bo.rest("POST", "games", { ...hex(5, DAY), players: ["Ada", "Ben"] });
  await invite();
  const page = await open(t, "#rules", { as: ann });
  await hasTitle(page, /^\(1\) How to play/);
  const other = await page.context().newPage();
  await other.goto(`${server.url}#history`);
  await see(other, ".inbox .count", "1");
  await page.bringToFront();
  await invite();
  await see(page, ".inbox .count", "2");
  await hasTitle(page, /^\(2\) ● How to play/);

  await follow(page, "Go to the game");
  await hasTitle(page, /^\(1\) Hex/);
  await page.reload();
  await hasTitle(page, /^\(1\) Hex/);
  await follow(page, "Inbox: 1 unread");
  await see(page, ".notices .fresh", /Ben invites you to a game.Hex 5×5 · Ada, Ben/);
  assert.equal(await page.locator(".notices .fresh").count(), 1);
  await hasTitle(page, /^Inbox/);
  await hasTitle(other, /^(● )?History/);
  await eventually(async () => assert.equal(await unread(ann), 0));
  await click(page.locator(".notices .fresh a"));
  await press(page, "Accept");
  await see(page, ".status", "Your turn");
  await eventually(async () => assert.equal(await unread(ann), 0));
});

test("conditional moves are entered on the board, kept over a reload, and played", async (t) => {
  const { ann, bo, url, state } = await duel(server, hex(5, DAY));
  const page = await open(t, url, { as: bo });
  async function plan(...cells) {
    await press(page, "Conditional moves");
    for (const [index, name] of cells.entries()) {
      await see(page, ".status", index % 2 ? "Now play your answer" : "your rival may make");
      if (index % 2) assert.ok(await button(page, "Save the line").isDisabled());
      await click(cell(page, name));
    }
    await press(page, "Save the line");
    await button(page, "Conditional moves").waitFor();
  }
  await plan("a1", "e5");
  await plan("c3", "b2");
  await plan("c3", "d2", "b4", "a5");
  assert.deepEqual(await stones(page), []);
  await page.reload();
  await see(page, ".plans li");
  const lines = () => page.locator(".plans li").allTextContents();
  assert.deepEqual(await lines(), ["If a1, then e5", "If c3, then d2; If b4, then a5"]);
  await press(page, "Remove If a1, then e5");
  await eventually(async () => assert.equal((await lines()).length, 1));

  await ann.ask({ type: "move", move: "c3" });
  await eventually(async () => assert.deepEqual(await lines(), ["If b4, then a5"]));
  await press(page, "Conditional moves");
  await click(cell(page, "e1"));
  await ann.ask({ type: "move", move: "a2" });
  await see(page, ".status", "Your turn");
  await gone(page, ".plans li");
  assert.deepEqual(await stones(page), ["a2", "c3", "d2"]);
  assert.deepEqual((await state()).moves, ["c3", "d2", "a2"]);
});

test("a line of Chexs is planned for both sides, on a phone", async (t) => {
  const { ann, bo, url, state } = await duel(server, { rules: { kind: "chexs", players: 2 }, clock: DAY });
  const [theirs] = (await state()).legal;
  const [mine] = (await server.api("analysis", { rules: (await state()).rules, moves: [theirs] })).legal;
  const page = await open(t, url, { as: bo, ...PHONE });
  await press(page, "Conditional moves");
  for (const move of [theirs, mine]) {
    await see(page, ".status", move === mine ? "Now play your answer" : "your rival may make");
    await page.getByLabel("Type a move").fill(move);
    await page.keyboard.press("Enter");
  }
  await press(page, "Save the line");
  await see(page, ".plans li", `If ${theirs}, then ${mine}`);
  await ann.ask({ type: "move", move: theirs });
  await eventually(async () => assert.deepEqual((await state()).moves, [theirs, mine]));
});

test("a game that starts elsewhere is announced once", async (t) => {
  const [ann, bo] = await members(server, "Gus", "Hal");
  const game = await seat([ann], hex(5, DAY));
  const page = await open(t, "#history", { as: ann });
  await see(page, ".game-row");
  await bo.ask({ type: "join", game });
  await see(page, ".inbox .count", "2");
  await see(page, ".alert", "Your game has started");
  assert.equal(await page.locator(".alert").count(), 1);
});

test("an invitation does not cover a game that is being played", async (t) => {
  const [ann, bo] = await members(server, "Ida", "Jon");
  const page = await open(t, `#game=${await seat([ann, bo], hex(5))}`, { as: ann, ...PHONE });
  await see(page, ".status", "Your turn");
  await bo.rest("POST", "games", { ...hex(5), players: ["Ida", "Jon"] });
  await see(page, ".inbox .count", "1");
  assert.equal(await page.locator(".alert").count(), 0);
});
