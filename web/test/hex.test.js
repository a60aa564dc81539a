import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import { cell, downloaded, gone, move, press, retype, see, tap, tapMove } from "./support/page.js";
import { duel, Player, play, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

test("two browsers meet by a link, finish a game with a swap, and play again", async (t) => {
  const ann = await open(t, "");
  await retype(ann.getByLabel("Board size"), "3");
  await ann.getByLabel("Live").check();
  await ann.getByLabel("Your name").fill("Ann");
  await press(ann, "Create game");
  const bo = await open(t, await ann.getByLabel("Invite link", { exact: true }).inputValue(), PHONE);
  await bo.getByLabel("Your name").fill("Bo");
  await press(bo, "Take a seat");

  await move(ann, "a2");
  await see(bo, ".status", "Your turn");
  assert.match(await bo.title(), /Your turn/);
  assert.doesNotMatch(await ann.title(), /Your turn/);
  const clock = bo.locator(".seat[aria-current] .clock");
  await clock.filter({ hasNotText: await clock.innerText() }).waitFor();
  await bo.getByRole("button", { name: "Swap" }).focus();
  await see(bo, '.preview[data-at="b1"]');
  await press(bo, "Swap");
  await see(ann, '.stones .blue[data-at="b1"]');
  await gone(ann, ".stones .red");

  for (const [red, blue] of [
    ["a3", "c1"],
    ["b3", "a1"],
  ]) {
    await move(ann, red);
    await see(bo, `.stones .red[data-at="${red}"]`);
    await see(bo, ".status", "Your turn");
    await tap(cell(bo, blue));
    await see(ann, `.stones .blue[data-at="${blue}"]`);
  }
  for (const page of [ann, bo]) {
    await see(page, ".status", "Bo won by connection");
    await see(page, ".board .chain");
  }

  const finished = ann.url();
  await press(ann, "Rematch");
  await press(bo, "Accept");
  await move(bo, "b2");
  await see(ann, '.stones .red[data-at="b2"]');
  assert.notEqual(ann.url(), finished);
});

test("a game against a bot can be played by keyboard alone, and is read aloud", async (t) => {
  const page = await open(t, "");
  /** Tabs until the control with this label has the focus. @param {string} name */
  const reach = async (name, key = "Tab") => {
    const control = page.getByLabel(name).or(page.getByRole("button", { name }));
    await control.waitFor();
    for (let tabs = 0; !(await control.evaluate((el) => el === document.activeElement)); tabs++) {
      assert.ok(tabs < 40, `Tab never reaches ${name}`);
      await page.keyboard.press(key);
    }
  };
  await reach("Your name");
  await page.keyboard.type("Kim\n");
  await reach("Bot level");
  await page.keyboard.press("Home");
  await reach("Add bot");
  await page.keyboard.press("Enter");
  await see(page, ".seats", "Bot 1");
  await see(page, ".status", "Your turn");

  for (const key of ["b", "ArrowRight"]) await page.keyboard.press(key);
  await see(page, "#announcer", "g6, empty");
  await page.keyboard.press("Enter");
  await see(page, "#announcer", /Kim played g6\.Bot 1 (played \w+|swapped)\.Your turn/);
  const free = (await page.locator('.stones [data-at="a1"]').count()) ? "b1" : "a1";
  await page.keyboard.type(`m${free}\n`);
  await see(page, "#announcer", `Kim played ${free}.`);
  await reach("Resign", "Shift+Tab");
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await see(page, "#announcer", "Bot 1 won by resignation");
});

test("on the largest board a finger zooms in first, and a mouse pans without playing", async (t) => {
  const players = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat(players, { rules: { kind: "hex", size: 53 } });
  const phone = await open(t, `#game=${code}`, { as: players[0], ...PHONE });
  await tap(cell(phone, "aa27"));
  await see(phone, ".board.zoomed");
  assert.equal(await phone.locator(".stones .stone").count(), 0);
  await tapMove(phone, "ab27");

  const desk = await open(t, `#game=${code}`, { as: players[1] });
  await see(desk, '.stones [data-at="ab27"]');
  await press(desk, "Zoom in");
  const before = await cell(desk, "aa27").boundingBox();
  await desk.mouse.move(before.x, before.y);
  await desk.mouse.down();
  await desk.mouse.move(before.x - 80, before.y, { steps: 2 });
  await desk.mouse.up();
  assert.equal(Math.round(before.x - (await cell(desk, "aa27").boundingBox()).x), 80);
  await move(desk, "z28");
  await see(phone, '.stones [data-at="z28"]');
  assert.deepEqual((await server.api(`games/${code}`)).moves, ["ab27", "z28"]);
});

test("a finished game can be replayed, varied and downloaded, with opening statistics", async (t) => {
  const players = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  /** @param {string} swap @param {string} moves */
  const finish = async (swap, moves) => {
    const code = await seat(players, { rules: { kind: "hex", size: 5, swap } });
    await play(players, moves);
    await players[1].ask({ type: "resign" });
    return code;
  };
  await finish("pieces", "a2 swap d2");
  const code = await finish("sides", "a2 swap b4 c3");
  const page = await open(t, `#game=${code}`);
  await see(page, '.stones [data-at="c3"]');
  for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await gone(page, '.stones [data-at="b4"]');
  // One game is the other's mirror image.
  await see(page, ".openings tbody tr", /^b42100%$/);
  await cell(page, "e5").click();
  await page.waitForURL(/ply=2&try=e5$/);
  await page.reload();
  await see(page, '.stones .blue[data-at="e5"]');
  await press(page, "Back to the game");
  await gone(page, '.stones [data-at="e5"]');

  await press(page, "Download");
  const file = await downloaded(page, () => press(page, "Record (SGF)"));
  assert.equal(file.name, `hexhall-${code}.sgf`);
  assert.match(file.text, /SZ\[5\].*B\[a2\]/s);
});

test("after a swap of sides, a rematch gives each player the other colour", async (t) => {
  const { ann, bo, url } = await duel(server, { rules: { kind: "hex", size: 5, swap: "sides" } }, "c3 swap");
  const page = await open(t, url, { as: ann });
  await see(page, ".seat", /^Ann.*Blue/);
  await bo.ask({ type: "resign" });
  await bo.ask({ type: "offer", what: "rematch" });
  await press(page, "Accept");
  await see(page, ".seat", /^Ann.*Red/);
  await see(page, ".status", "Your turn");
});
