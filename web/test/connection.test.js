import assert from "node:assert/strict";
import { test } from "node:test";
import { gone, move, OUTAGE, press, see, seeToast } from "./support/browser.js";
import { Player, play, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

/** A Hex game in which a1 and b2 have been played. */
async function started() {
  const players = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat(players, { rules: { kind: "hex", size: 5 } });
  await play(players, "a1 b2");
  return { players, code };
}

test("a move shows before the server answers, and a silent connection is noticed", async (t) => {
  const { players, code } = await started();
  const page = await open(t, `#game=${code}`, { as: players[0] });
  await see(page, ".status", "Your turn");
  server.freeze();
  t.after(() => server.thaw());
  await move(page, "c3");
  await see(page, '.stones .red[data-at="c3"]');
  await see(page, ".status", "Sending your move");
  await see(page, "#connection", "Connection lost");
  server.thaw();
  await see(page, ".record", "c3");
  await gone(page, "#connection p:not([hidden])");
});

test("a move that the server refuses is taken off again", async (t) => {
  const players = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat(players, { rules: { kind: "chexs", players: 2 } });
  const page = await open(t, `#game=${code}`, { as: players[0] });
  await see(page, ".status", "Your turn");
  await page.keyboard.type("mf1f6\n");
  await seeToast(page, "f6");
  await see(page, ".status", "Your turn");
  await see(page, '.piece[data-at="f1"][data-piece="K"]');
});

test("a crash in mid-game shows, and heals without a reload or a lost move", async (t) => {
  const { players, code } = await started();
  const [ann, bo] = await Promise.all(players.map((as) => open(t, `#game=${code}`, { as, expect: OUTAGE })));
  await bo.getByLabel("Chat message").fill("Before the crash");
  await press(bo, "Send");
  await see(ann, ".log", "Before the crash");
  let loads = 0;
  for (const page of [ann, bo]) page.on("load", () => loads++);

  await server.kill();
  for (const page of [ann, bo]) await see(page, "#connection", "Connection lost");
  await move(ann, "c3");
  await see(ann, '.stones .red[data-at="c3"]');
  await server.start();
  await see(bo, '.stones .red[data-at="c3"]');
  await move(bo, "d4");
  await see(ann, '.stones .blue[data-at="d4"]');
  for (const page of [ann, bo]) await gone(page, "#connection p:not([hidden])");
  assert.deepEqual((await server.api(`games/${code}`)).moves, ["a1", "b2", "c3", "d4"]);
  assert.equal(await ann.getByText("Before the crash").count(), 1);
  assert.equal(loads, 0);
});

test("a takeback is offered, declined, offered again and accepted", async (t) => {
  const { players, code } = await started();
  const page = await open(t, `#game=${code}`, { as: players[0] });
  await players[1].ask({ type: "offer", what: "takeback" });
  await press(page, "Decline");
  await gone(page, ".offer");
  await press(page, "Takeback");
  await see(page, ".offer", "You asked to take back a1 and b2.");
  await players[1].ask({ type: "offer", what: "takeback" });
  await gone(page, ".stones .stone");
  await move(page, "e5");
  await see(page, ".record", /^1e5$/);
});
