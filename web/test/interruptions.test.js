// Byo-yomi, pauses, and seats that change hands.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import { button, move, press, see, seeToast } from "./support/page.js";
import { duel, hex, Player, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

test("byo-yomi shows as main time and periods, and a move restores the period", async (t) => {
  const { ann, bo, url } = await duel(server, hex(5, { initial: 1, overtime: { periods: 3, seconds: 600 } }));
  const page = await open(t, url, { as: ann, ...PHONE });
  const [own, rivals] = [".seat:first-child .clock", ".seat:last-child .clock"];
  await see(page, rivals, /^0:01\.0\+3×600$/);
  await see(page, own, /^9:\d\d×3$/);
  await see(page, ".about", /1\ssec, then\s3\s×\s10\smin/);
  await ann.ask({ type: "move", move: "a1" });
  await see(page, own, /^10:00×3$/);
  await bo.ask({ type: "resign" });
});

test("a pause stops the clocks and the moves, until both resume", async (t) => {
  const { ann, bo, url } = await duel(server, hex(5, { initial: 600 }));
  const page = await open(t, url, { as: ann });
  await press(page, "Pause");
  await see(page, ".offer", "You asked for a pause");
  await bo.ask({ type: "offer", what: "pause" });
  await see(page, ".status", /Paused.*at the latest on/);
  const clocks = () => page.locator(".clock").allTextContents();
  const before = await clocks();
  await page.waitForTimeout(1200);
  assert.deepEqual(await clocks(), before);
  await page.reload();
  await see(page, ".status", "Paused");
  await bo.ask({ type: "offer", what: "resume" });
  await see(page, ".offer", "Bo asks to play on");
  await press(page, "Accept");
  await move(page, "c3");
  await see(page, ".status", "Bo to move");
});

test("a watcher takes over from a leaver, and later a bot does", async (t) => {
  const players = [];
  for (const name of ["Ann", "Bo", "Cy"]) players.push(await Player.arrive(server, name));
  const [ann, bo, cy] = players;
  const url = `#game=${await seat(players, { rules: { kind: "chexs", players: 3 } })}`;
  const page = await open(t, url, { as: ann });
  const watcher = await open(t, url, { as: await Player.arrive(server, "Wes"), ...PHONE });
  assert.ok(await button(watcher, "Take over").isDisabled());
  await cy.ask({ type: "resign" });
  await press(watcher, "Take over");
  await press(watcher, "Propose");
  await see(page, ".offer", "Wes would take over from Cy.");
  await press(page, "Accept");
  await see(watcher, ".offer");
  await bo.ask({ type: "offer", what: "replace" });
  await seeToast(page, "Wes has taken over from Cy.");
  await see(page, ".seat:last-child:not(.out)", "Wes");

  await press(watcher, "Resign");
  await press(watcher.locator("dialog"), "Resign");
  await press(page, "Replace");
  await page.locator("dialog").getByLabel("Bot level").selectOption("1");
  await press(page, "Propose");
  await see(page, ".offer", /would take over from Wes/);
  await bo.ask({ type: "offer", what: "replace" });
  await see(watcher, ".seat:last-child:not(.out)", "Bot");
});
