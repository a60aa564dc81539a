import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, phone } from "./support/browser.js";
import {
  button,
  cell,
  centreOf,
  doublePress,
  eventually,
  offScreen,
  see,
  stones,
  tap,
  tapAt,
} from "./support/page.js";
import { duel, hex, Player, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

for (const [width, height] of [
  [412, 785],
  [412, 839],
  [430, 745],
]) {
  test(`at ${width} by ${height}, a tap on 19 by 19 only shows the stone, and Play plays it`, async (t) => {
    const { ann, url, state } = await duel(server, hex(19));
    const page = await open(t, url, { as: ann, ...phone(width, height) });
    await see(page, ".status", "Your turn");
    for (const [index, name] of ["c3", "j10", "q16", "f14", "p4", "k7"].entries()) {
      const { x, y } = await centreOf(cell(page, name));
      await tapAt(page, { x: x + 9 * Math.cos(index), y: y + 9 * Math.sin(index) });
      await see(page, ".planned .stone");
      assert.deepEqual(await stones(page), []);
    }
    await doublePress(cell(page, "h8"), "finger", () => see(page, '.planned [data-at="h8"]'));
    assert.deepEqual(await stones(page), []);
    assert.deepEqual(await offScreen(page, ["button.play"]), []);
    await tap(button(page, "Play h8"));
    await see(page, ".record", "h8");
    assert.deepEqual((await state()).moves, ["h8"]);
  });
}

test("a zoomed board pans to the rival's move", async (t) => {
  const { ann, bo, url } = await duel(server, hex(19), "j10");
  const page = await open(t, url, { as: ann, ...PHONE });
  await see(page, ".stones .stone");
  await page.keyboard.type("+++");
  const inView = async () => {
    const [board, { x, y }] = [await page.locator(".board").boundingBox(), await centreOf(cell(page, "s19"))];
    return x > board.x && x < board.x + board.width && y > board.y && y < board.y + board.height;
  };
  assert.equal(await inView(), false);
  await bo.ask({ type: "move", move: "s19" });
  await see(page, '.stones [data-at="s19"]');
  assert.equal(await inView(), true);
  await see(page, ".board.zoomed");
});

test("the clocks, the board, Swap and an offer fit the first screen, upright and sideways", async (t) => {
  const { ann, bo, url } = await duel(server, hex(11, { initial: 7200, increment: 0 }), "c2");
  await ann.ask({ type: "offer", what: "takeback" });
  const page = await open(t, url, { as: bo, ...PHONE });
  await see(page, ".offer");
  const parts = [".seat:first-child .clock", ".seat:last-child .clock", ".board", ".swap", ".answers"];
  for (const [width, height] of [
    [390, 720],
    [360, 600],
    [430, 745],
    [844, 390],
    [667, 331],
  ]) {
    await page.setViewportSize({ width, height });
    await eventually(async () => {
      assert.deepEqual(await offScreen(page, parts), [], `${width} by ${height}`);
      const floor = await page.locator(".floor").boundingBox();
      assert.equal(floor.width > floor.height, width > height, "the board lies as the phone does");
    });
  }
});

test("a result is not cut off beside Rematch", async (t) => {
  const { ann, bo, url } = await duel(server, hex(5), "a1 b2");
  await bo.ask({ type: "resign" });
  for (const screen of [phone(360, 640), DESKTOP]) {
    const page = await open(t, url, { as: ann, ...screen });
    await see(page, ".status h2", "Ann won by resignation");
    const hidden = (el) => Math.max(el.scrollWidth - el.clientWidth, el.scrollHeight - el.clientHeight);
    assert.ok((await page.locator(".status h2").evaluate(hidden)) <= 2);
  }
});

test("a row of the history shows both long names in full", async (t) => {
  const names = ["Bartholomew Featherstonehaugh", "Wolfeschlegelsteinhausenberger"];
  const players = [await Player.arrive(server, names[0]), await Player.arrive(server, names[1])];
  await seat(players, hex(5));
  await players[0].ask({ type: "resign" });
  const page = await open(t, "#history&mine", { as: players[0], ...phone(360, 640) });
  await see(page, ".game-row", names.join(" vs "));
  await page.locator(".game-row").evaluate((el) => el.scrollIntoView({ block: "center" }));
  assert.deepEqual(await offScreen(page, [".game-row bdi:first-child", ".game-row bdi:last-child"]), []);
  assert.ok(await page.locator(".game-row > a").evaluate((el) => el.scrollWidth <= el.clientWidth));
});
