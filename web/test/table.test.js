import assert from "node:assert/strict";
import { test } from "node:test";
import { OUTAGE } from "./support/browser.js";
import {
  button,
  cell,
  centreOf,
  click,
  eventually,
  follow,
  gone,
  move,
  press,
  see,
  seeToast,
  stones,
} from "./support/page.js";
import { duel, hex, Player, play, seat } from "./support/player.js";
import { Server } from "./support/server.js";
import { suite } from "./support/suite.js";

const { server, open } = suite({ HEXHALL_CLAIM_AFTER_SECONDS: "1" });

test("against a bot: stepping back, a takeback and a move go on; Abort asks first", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const code = await seat([ann], { rules: { kind: "hex", size: 9, swap: "none" } });
  await ann.ask({ type: "add_bot", level: 1 });
  const page = await open(t, `#game=${code}`, { as: ann });
  await move(page, "a1");
  await see(page, ".record li:nth-child(2)");
  await page.keyboard.press("ArrowLeft");
  await see(page, ".status", "Move 1 of 2");
  await press(page, "Takeback");
  await gone(page, ".record li");
  await move(page, "e5");
  await eventually(async () => assert.equal((await stones(page)).length, 2));
  assert.ok((await stones(page)).includes("e5"));

  await press(page, "Abort");
  await see(page, "dialog", "Call the game off?");
  assert.equal((await server.api(`games/${code}`)).status, "playing");
  await press(page.getByRole("dialog"), "Abort");
  await see(page, ".status", "Called off at Ann’s request");
});

test("level 6 plays Hex, and Chexs then offers its own hardest", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const page = await open(t, `#game=${await seat([ann], { ...hex(5), seat: 1 })}`, { as: ann });
  await page.getByLabel("Bot level").selectOption("6");
  await press(page, "Add bot");
  await see(page, ".seats", "Bot 6");
  await see(page, ".record li");
  await page.goto(`${server.url}#game=${await seat([ann], { rules: { kind: "chexs", players: 2 } })}`);
  await see(page, ".about", "Chexs");
  const levels = page.getByLabel("Bot level");
  assert.deepEqual([await levels.inputValue(), await levels.locator("option").count()], ["5", 5]);
});

test("a takeback names its moves, and a withdrawn offer is not a refusal", async (t) => {
  const { ann, bo, url } = await duel(server, hex(5), "a1 b2");
  const page = await open(t, url, { as: ann });
  await bo.ask({ type: "offer", what: "takeback" });
  await see(page, ".offer", "Bo asks to take back b2.");
  await bo.ask({ type: "chat", text: "Never mind" });
  await see(page, ".log", "Never mind");
  await bo.ask({ type: "decline", what: "takeback" });
  await seeToast(page, "Bo withdrew the offer of a takeback.");
  await press(page, "Takeback");
  await see(page, ".offer", "You asked to take back a1 and b2.");
  await bo.ask({ type: "decline", what: "takeback" });
  await seeToast(page, "Bo said no to a takeback.");
  await bo.ask({ type: "offer", what: "takeback" });
  await press(page, "Accept");
  await gone(page, '.stones [data-at="b2"]');
  assert.deepEqual(await stones(page), ["a1"]);
});

test("a limit says how long to wait", async (t) => {
  const own = await new Server().start({ HEXHALL_CHAT_LINES_PER_MINUTE: "1" });
  t.after(() => own.close());
  const { ann, url } = await duel(own, hex(5));
  const page = await open(t, own.url + url, { as: ann, expect: OUTAGE });
  await ann.ask({ type: "chat", text: "Hello" });
  await page.getByLabel("Chat message").fill("Hello again");
  await press(page, "Send");
  await see(page, ".say .fault", /^That was too much at once\. Try again in \d+ seconds\.$/);
  assert.equal(await page.getByLabel("Chat message").inputValue(), "Hello again");
});

test("the last rival in an untimed game for three is timed out once they have vanished", async (t) => {
  const players = [];
  for (const name of ["Ann", "Bo", "Cy"]) players.push(await Player.arrive(server, name));
  const [ann, bo, cy] = players;
  const code = await seat(players, { rules: { kind: "chexs", players: 3 } });
  for (const player of [...players, ann]) {
    await player.ask({ type: "move", move: (await server.api(`games/${code}`)).legal[0] });
  }
  await cy.ask({ type: "resign" });
  const page = await open(t, `#game=${code}`, { as: ann });
  await see(page, ".status", "Bo to move");
  assert.ok(await button(page, "Time out").isDisabled());
  await bo.ask({ type: "unwatch", game: code });
  await see(page, ".away", "away");
  await page.waitForTimeout(1200);
  await press(page, "Time out");
  await see(page, ".status", "Ann won");
});

test("a game and a rematch that start are announced on another page", async (t) => {
  const [ann, bo] = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat([ann], hex(5, { initial: 3600, increment: 0 }));
  const page = await open(t, `#game=${code}`, { as: ann });
  await see(page, ".status", "Waiting");
  await follow(page, "Leaderboard");
  await see(page, "h1", "Leaderboard");
  await bo.ask({ type: "join", game: code });
  await see(page, ".alert", "Your game has started, and the clock is running.");
  await follow(page, "Go to the game");
  await see(page, ".status", "Your turn");

  await play([ann, bo], "a1 b2");
  await bo.ask({ type: "resign" });
  await press(page, "Rematch");
  await see(page, ".offer", "You offered a rematch.");
  await follow(page, "History");
  await see(page, "h1", "History");
  await bo.ask({ type: "offer", what: "rematch" });
  await see(page, ".alert", "Your rematch has started.");
  await follow(page, "Go to the game");
  await see(page, ".status", "Bo to move");
});

test("an invitee of the host's name pastes the link, chats before sitting, and is told apart", async (t) => {
  const [host, guest] = [await Player.arrive(server, "Kim"), await Player.arrive(server, "Kim")];
  const code = await seat([host], hex(5));
  const page = await open(t, "", { as: guest });
  await page.getByLabel("Game code or invite link").fill(` ${server.url}#game=${code} `);
  await press(page, "Open");
  await page.getByLabel("Chat message").fill("Shall I start on C3, or z99?");
  await press(page, "Send");
  await press(page, "Take a seat and send");
  await see(page, ".log p", /^Kim \(2\) Shall I/);
  await see(page, ".status", "Kim (1) to move");

  assert.deepEqual(await page.locator(".cell-link").allTextContents(), ["C3"]);
  await page.locator(".cell-link").hover();
  await see(page, '.highlight[data-at="c3"]');
});

test("a premove is played on its turn, unless its cell has been taken", async (t) => {
  const { ann, bo, url, state } = await duel(server, hex(5), "a1");
  const page = await open(t, url, { as: ann });
  await see(page, ".status", "Bo to move");
  await click(cell(page, "c3"));
  await see(page, ".status", "Your premove");
  await bo.ask({ type: "move", move: "b2" });
  await see(page, ".record", "c3");
  await click(cell(page, "e5"));
  await see(page, ".status", "Your premove");
  await bo.ask({ type: "move", move: "e5" });
  await seeToast(page, "Your premove is no longer possible.");
  await see(page, ".status", "Your turn");
  assert.deepEqual((await state()).moves, ["a1", "b2", "c3", "e5"]);
});

test("the settings add a confirm step, shade the board and remove its dots", async (t) => {
  const { ann, url } = await duel(server, hex(11));
  const page = await open(t, url, { as: ann });
  await see(page, ".status", "Your turn");
  const fills = () =>
    page.locator(".cell").evaluateAll((all) => new Set(all.map((el) => getComputedStyle(el).fill)).size);
  assert.deepEqual([await fills(), await page.locator(".dot:visible").count()], [1, 4]);
  assert.deepEqual(
    Object.values(await centreOf(page.locator(".dot").first())).map(Math.round),
    Object.values(await centreOf(cell(page, "d4"))).map(Math.round),
  );
  await press(page, "Settings");
  await page.getByLabel("Confirm every move").check();
  await page.getByLabel("Shading").selectOption("three");
  await page.getByLabel("Mark the 4-4").uncheck();
  await page.keyboard.press("Escape");
  assert.deepEqual([await fills(), await page.locator(".dot:visible").count()], [3, 0]);
  await move(page, "f6");
  await see(page, '.planned [data-at="f6"]');
  assert.deepEqual(await stones(page), []);
  await press(page, "Play f6");
  await see(page, ".record", "f6");
});

test("low time sounds once", async (t) => {
  const { ann, url } = await duel(server, hex(5, { initial: 600, increment: 0 }));
  /** Notes each tone's pitch, and lets the test put the page's time forward. */
  function listen() {
    Object.assign(window, { tones: [], skipped: 0 });
    OscillatorNode.prototype.start = function () {
      window.tones.push(this.frequency.value);
    };
    OscillatorNode.prototype.stop = () => {};
    const now = performance.now.bind(performance);
    performance.now = () => now() + window.skipped;
  }
  const page = await open(t, url, { as: ann, before: (page) => page.addInitScript(listen) });
  await page.getByLabel("Chat message").click();
  await page.keyboard.type("Hello\n");
  await see(page, ".log", "Hello");
  await page.evaluate(() => Object.assign(window, { skipped: 581000 }).skipped);
  await see(page, ".clock.low");
  await page.waitForTimeout(300);
  assert.deepEqual(await page.evaluate(() => window.tones), [880, 880, 880]);
});

test("a replay shows the clocks and the turn of each position", async (t) => {
  const { bo, url } = await duel(server, hex(5, { initial: 600, increment: 300 }), "a1 b2 c3");
  await bo.ask({ type: "resign" });
  const page = await open(t, `${url}&ply=0`);
  await see(page, ".status", "Move 0 of 3 · Ann to move");
  assert.deepEqual(await page.locator(".clock").allTextContents(), ["10:00", "10:00"]);
  await page.keyboard.press("ArrowRight");
  await see(page, ".status", "Move 1 of 3 · Bo to move");
  await see(page, ".seat:first-child .clock", /^1[45]:/);
  await see(page, ".seat:last-child .clock", "10:00");
});

test("the lobby puts the most pressing game first, and its thumbnails are live", async (t) => {
  const [ann, bo] = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  await seat([ann, bo], hex(6, { per_move: 3 * 86400 }));
  await seat([ann, bo], hex(7, { per_move: 5 * 3600 }));
  await seat([ann, bo], hex(8));
  await seat([bo, ann], hex(9, { per_move: 3600 }));
  const others = await duel(server, hex(4), "a1");
  const page = await open(t, "", { as: ann });
  await see(page, ".own .game-row");
  const rows = await page.locator(".own .game-row").allTextContents();
  const expected = [
    /7×7.*Your turn4 hours left/,
    /6×6.*2 days left/,
    /8×8.*Your turn$/,
    /9×9.*Bo to move5\d minutes left/,
  ];
  assert.equal(rows.length, expected.length);
  for (const [index, pattern] of expected.entries()) assert.match(rows[index], pattern);

  const thumbnail = `.thumbnails a[href="${others.url}"]`;
  await see(page, `${thumbnail} .red[data-at="a1"]`);
  await others.bo.ask({ type: "move", move: "c3" });
  await see(page, `${thumbnail} .blue[data-at="c3"]`);
});
