// A control never changes or moves under the pointer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, phone } from "./support/browser.js";
import { button, cell, doublePress, eventually, gone, move, see, stones, tap } from "./support/page.js";
import { duel, hex, Player, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

/** Sends a chat line, so that whatever the page asked before it has been carried out. @param {import("playwright-core").Page} page */
async function drain(page) {
  await page.getByLabel("Chat message").fill("Done");
  await page.keyboard.press("Enter");
  await see(page, ".log", "Done");
}

test("a double click on Take a seat plays no stone", async (t) => {
  const [host, guest] = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat([host], { ...hex(3), seat: 1 });
  const page = await open(t, `#game=${code}`, { as: guest, viewport: { width: 500, height: 700 } });
  await doublePress(button(page, "Take a seat"), "mouse", () => see(page, ".status", "Your turn"));
  await drain(page);
  assert.deepEqual((await server.api(`games/${code}`)).moves, []);
});

test("a double click adds one bot, and takes back one turn", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const crowd = await seat([ann], { rules: { kind: "chexs", players: 4 } });
  const page = await open(t, `#game=${crowd}`, { as: ann });
  await doublePress(button(page, "Add bot"), "mouse", () => see(page, ".seats", "Bot"));
  await drain(page);
  assert.equal((await server.api(`games/${crowd}`)).seats.filter(Boolean).length, 2);

  const code = await seat([ann], { rules: { kind: "hex", size: 11, swap: "none" } });
  await ann.ask({ type: "add_bot", level: 1 });
  await page.goto(`${server.url}#game=${code}`);
  await see(page, "h1", "Hex");
  for (const count of [2, 4]) {
    const taken = await stones(page);
    await move(
      page,
      ["a1", "b1", "c1"].find((name) => !taken.includes(name)),
    );
    await see(page, `.record li:nth-child(${count})`);
  }
  await doublePress(button(page, "Takeback"), "mouse", () => gone(page, ".record li:nth-child(3)"));
  await drain(page);
  assert.equal((await server.api(`games/${code}`)).plies, 2);
});

for (const [pointer, device] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  test(`a double press on Accept, by ${pointer}, only accepts`, async (t) => {
    const players = [];
    for (const name of ["Ann", "Bo", "Cy"]) players.push(await Player.arrive(server, name));
    const code = await seat(players, { rules: { kind: "chexs", players: 3 } });
    await players[1].ask({ type: "offer", what: "draw" });
    const page = await open(t, `#game=${code}`, { as: players[0], ...device });
    await doublePress(button(page, "Accept"), pointer, () => see(page, ".offer", "Bo and Ann offer a draw."));
    await drain(page);
    assert.deepEqual((await server.api(`games/${code}`)).offers, { draw: [1, 0] });
  });
}

test("no button moves as a game goes on, ends and is stepped through on a phone", async (t) => {
  const { ann, bo, url } = await duel(server, hex(5, { initial: 3600, increment: 0 }), "a1");
  const page = await open(t, url, { as: bo, ...phone(390, 720) });
  await see(page, ".status", "Your turn");
  const places = () =>
    page
      .locator(".move-bar button, .actions button, .board, .seat")
      .evaluateAll((all) =>
        all.map((el) => el.getBoundingClientRect()).map(({ x, y, width }) => [x, y + scrollY, width]),
      );
  const first = await places();
  await bo.ask({ type: "move", move: "b2" });
  await ann.ask({ type: "offer", what: "abort" });
  await see(page, ".offer");
  assert.deepEqual(await places(), first);
  await ann.ask({ type: "resign" });
  await see(page, ".status", "Bo won");
  assert.deepEqual(await places(), first);

  await tap(button(page, "First position"));
  await see(page, ".status", "Move 0 of 2");
  await doublePress(button(page, "Next move"), "finger", () => see(page, ".status", "Move 1 of 2"));
  await see(page, '.stones [data-at="b2"]');
  assert.deepEqual(await places(), first);
});

test("a click just as a game ends leaves its result on show", async (t) => {
  const { ann, bo, url } = await duel(server, hex(5), "a1 b2");
  const page = await open(t, url, { as: ann });
  await see(page, ".status", "Your turn");
  await cell(page, "c3").hover();
  await page.mouse.down();
  await bo.ask({ type: "resign" });
  await see(page, ".status", "Ann won");
  await page.mouse.up();
  await drain(page);
  assert.equal(await page.locator(".status h2").textContent(), "Ann won by resignation");
});

test("focus, half-typed text and the chat's scroll survive what happens in a game", async (t) => {
  const { ann, bo, url } = await duel(server, hex(5), "a1");
  for (let line = 0; line < 45; line++) await bo.ask({ type: "chat", text: `Line ${line}` });
  const page = await open(t, url, { as: ann });
  const scrolled = () => page.locator(".log").evaluate((el) => el.scrollTop);
  await eventually(async () => assert.ok((await scrolled()) > 100));
  await page.locator(".log").evaluate((el) => el.scrollTo(0, 20));
  await page.keyboard.type("cGood");
  await bo.ask({ type: "move", move: "b2" });
  await bo.ask({ type: "chat", text: "One more" });
  await bo.ask({ type: "resign" });
  await see(page, ".status", "Ann won");
  await page.keyboard.type(" game");
  assert.equal(await page.getByLabel("Chat message").inputValue(), "Good game");
  assert.equal(await scrolled(), 20);
});
