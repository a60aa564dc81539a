import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, click, downloaded, eventually, follow, press, see, stones } from "./support/page.js";
import { duel, hex, Player, seat } from "./support/player.js";
import { ANNOTATED_SGF } from "./support/sample-games.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

/** @param {string} properties */
const sgf = (properties) => `(;FF[4]GM[11]SZ[7]${properties};B[c3];W[d4])`;

test("Back and a reload return to row 86", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const records = Array.from({ length: 110 }, (_, index) => sgf(`PB[Red ${index}]PW[Blue]`));
  await server.api("import", records.join("\n"), ann.session.token);
  const page = await open(t, "#history&imports", { as: ann });
  for (const count of [50, 75, 100]) {
    await press(page, "Show more");
    await see(page, `.game-row:nth-child(${count})`);
  }
  const row = page.locator(".game-row:nth-child(86)");
  await row.evaluate((el) => el.scrollIntoView({ block: "center" }));
  const where = async () => [await row.textContent(), (await row.boundingBox()).y];
  const [text, top] = await where();
  async function isBack() {
    const [now, y] = await where();
    assert.equal(now, text);
    assert.ok(Math.abs(y - top) < 2, `${y} is not ${top}`);
  }
  await click(row.getByRole("link"));
  await see(page, ".board");
  await page.goBack();
  await isBack();
  await page.reload();
  await isBack();
});

test("an import's results outlive a reload, and no error is repeated or dropped", async (t) => {
  const page = await open(t, "#import", { as: await Player.arrive(server, "Ann") });
  const bad = Array(120).fill("(;FF[4]GM[11]SZ[7];B[c3];W[c3])");
  await page.getByLabel("Or paste").fill([sgf(""), ...bad].join("\n"));
  await press(page, "Import");
  await see(page, "h2", "1 game imported · 120 errors");
  await page.reload();
  await see(page, "h2", "1 game imported · 120 errors");
  assert.equal((await page.locator(".faults p").first().textContent()).match(/game 2\b/g).length, 1);
  await see(page, ".page", "And 20 more errors.");
  const saved = await downloaded(page, () => press(page, "Download all errors"));
  assert.equal(saved.text.split("\n").length, 120);

  await follow(page, "See all your imports");
  await see(page, "h1", "History");
  assert.equal(await page.locator(".game-row").count(), 1);
  await click(page.locator(".game-row a"));
  await see(page, ".seats", /Player 1.*Player 2/);
});

test("a record's day is shown as written, and date filters go by the local day", async (t) => {
  const { ann, state } = await duel(server, hex(5));
  await server.api("import", sgf("DT[2019-03-15]"), ann.session.token);
  const { created_at } = await state();
  // At any time, one of these is on another day than UTC.
  for (const timezoneId of ["Pacific/Pago_Pago", "Pacific/Kiritimati"]) {
    const page = await open(t, "#history&imports", { as: ann, timezoneId });
    await see(page, ".game-row", "15 Mar 2019");
    const day = new Date(created_at).toLocaleDateString("sv", { timeZone: timezoneId });
    await page.goto(`${server.url}#history&mine&since=${day}&until=${day}`);
    await see(page, ".game-row", "Ann vs Bo");
  }
});

test("other moves can be tried in an import that has no date", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const { games } = await server.api("import", sgf("PB[Undated]"), ann.session.token);
  const page = await open(t, `#game=${games[0].code}`);
  await click(cell(page, "a1"));
  await see(page, ".tried", "Trying: a1");
});

test("Only my games and Player both count", async (t) => {
  const [una, vic, wes] = await Promise.all(
    ["Una", "Victoria", "Wes"].map((name) => Player.arrive(server, name)),
  );
  for (const players of [
    [una, vic],
    [una, wes],
    [vic, wes],
  ])
    await seat(players, hex(5));
  const page = await open(t, "#history", { as: una });
  await page.getByLabel("Player", { exact: true }).fill("ICTO");
  await page.getByLabel("Only my games").check();
  await press(page, "Filter");
  await eventually(async () =>
    assert.deepEqual(await page.locator(".game-row strong").allTextContents(), ["Una vs Victoria"]),
  );
});

test("an import's event, clock, comments and variations are shown", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const { games } = await server.api("import", ANNOTATED_SGF, ann.session.token);
  const page = await open(t, `#game=${games[0].code}&ply=1`);
  await see(page, ".about", "Spring <b>Cup</b> · Round 3 · Oslo");
  await see(page, ".about", /5\smins?\s\+\s5\ssecs?, at\smost\s10\smin/);
  await see(page, ".record-notes", /A modest start.*A friendly game/);
  assert.deepEqual(await page.locator(".record .move").allTextContents(), ["c3 *", "d4", "e2"]);
  assert.equal(await button(page, "Remove").count(), 0);
  await press(page, "Variation: b5 d2");
  await see(page, ".record-notes", "Too slow");
  assert.deepEqual(await stones(page), ["b5", "c3"]);
  await press(page, "Variation: f1");
  await see(page, '.stones .red[data-at="f1"]');
});

test("an import can be unlisted, is not counted twice, and can be exported and removed", async (t) => {
  const page = await open(t, "#import", { as: await Player.arrive(server, "Ann") });
  await page.getByLabel("Unlisted").check();
  await page.getByLabel("Or paste").fill(sgf("PB[Quentin]PW[Rosa]"));
  await press(page, "Import");
  await see(page, "h2", /^1 game imported$/);
  await press(page, "Import");
  await see(page, "h2", "0 games imported · 1 was here already");
  assert.deepEqual((await server.api("games?name_contains=Quentin")).games, []);

  await follow(page, "See all your imports");
  await see(page, "h1", "History");
  await press(page, "Export");
  const { name, text } = await downloaded(page, () => press(page, "Hex records (SGF)"));
  assert.deepEqual([name, text.match(/PB\[.*?\]/g)], ["hexhall.sgf", ["PB[Quentin]"]]);
  await press(page, "Close");
  await follow(page, "Quentin vs Rosa");
  await press(page, "Download");
  const picture = await downloaded(page, () => press(page, "Picture of this position (PNG)"));
  assert.equal(picture.text.slice(1, 4), "PNG");
  await press(page, "Close");
  await press(page, "Remove");
  await press(page.getByRole("dialog"), "Remove");
  await see(page, ".empty", "No games found.");
});

test("a position's link has a preview, and opens from the address bar and from the code box", async (t) => {
  const { code, url } = await duel(server, hex(5), "a1 b2 c3");
  const page = await open(t, `${url}&ply=2`);
  await press(page, "Download");
  const link = await page.getByLabel("Link to this position").inputValue();
  assert.equal(link, `${server.url}g/${code}?ply=2`);
  assert.match(await (await fetch(link)).text(), /og:image/);
  await see(await open(t, link), ".status", "Move 2 of 3");
  const lobby = await open(t, "");
  await lobby.getByLabel("Game code or invite link").fill(link);
  await press(lobby, "Open");
  await see(lobby, ".status", "Move 2 of 3");
});
