import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import { button, click, downloaded, eventually, follow, gone, press, retype, see } from "./support/page.js";
import { members, organise, Player } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

const rows = (page, selector) =>
  page
    .locator(`${selector} tbody tr`)
    .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));

test("a tournament is created, entered and started, and leads its player from game to game", async (t) => {
  const [host, bo] = await members(server, "Olga", "Bo");
  const page = await open(t, "#tournaments", { as: host });
  await follow(page, "New tournament");
  await page.getByLabel("Name").fill("Spring <b>Cup</b>");
  await page.getByLabel("Rounds").fill("2");
  await retype(page.getByLabel("Board size"), "5");
  await page.getByText("More options").click();
  assert.equal(await page.getByLabel("Seconds of rest").inputValue(), "20");
  await retype(page.getByLabel("Seconds of rest"), "2");
  await press(page, "Create tournament");
  await see(page, "h1", "Spring <b>Cup</b>");
  const id = page.url().split("=")[1];
  assert.ok(await button(page, "Start now").isDisabled());

  const player = await open(t, "#tournaments=waiting", PHONE);
  await follow(player, "Spring <b>Cup</b>");
  await press(player, "Enter");
  await player.getByLabel("Your name").fill("Gia");
  await press(player, "Continue");
  await see(player, ".entry", "it takes you to your next game");
  await bo.rest("POST", `tournaments/${id}/players`, {});
  await see(page, ".ranking", /Gia.*Bo|Bo.*Gia/);
  await press(page, "Start now");

  await see(player, ".about", "Round 1");
  for (const name of ["Abort", "Takeback"]) assert.equal(await button(player, name).count(), 0);
  await see(page, ".thumbnails .thumbnail svg");
  const resign = async () => {
    const { games } = await server.api(`tournaments/${id}`);
    await bo.ask({ type: "resign", game: games.at(-1).id });
  };
  await resign();
  await see(player, ".about", "Round 2");
  await resign();
  await see(player, ".status", "Gia won");
  assert.equal(await button(player, "Rematch").count(), 0);
  await follow(player, "Tournament");
  await see(player, ".progress", "Finished");
  assert.deepEqual((await rows(player, ".ranking"))[0].slice(0, 3), ["1", "Gia", "2"]);
  await see(player, ".tie-breaks", /Buchholz.*Sonneborn-Berger.*wins/);

  await press(player, "Download");
  const csv = await downloaded(player, () => press(player, "Standings (CSV)"));
  assert.match(csv.text, /Gia[\s\S]*Bo/);
  const sgf = await downloaded(player, () => press(player, "Games (SGF)"));
  assert.equal(sgf.text.match(/GM\[11\]/g).length, 2);
});

test("with a set start, an entrant checks in when it is near, and can withdraw", async (t) => {
  const [host, ann] = await members(server, "Piet", "Quinn");
  const at = (minutes) => new Date(Date.now() + 60000 * minutes).toISOString();
  const later = await organise(host, { format: "swiss", starts_at: at(120) }, []);
  const page = await open(t, later.url, { as: ann });
  await press(page, "Enter");
  await see(page, ".entry", "Come back to check in from");
  await see(page, ".ranking", "not checked in");
  assert.equal(await button(page, "Start now").count(), 0);
  await press(page, "Withdraw");
  await button(page, "Enter").waitFor();

  const soon = await organise(host, { format: "swiss", starts_at: at(30.1) }, [ann]);
  await see(page, ".alert", "Check in now");
  await follow(page.locator(".alert"), "Open");
  await press(page, "Check in");
  await see(page, ".entry", "You are in");
  assert.equal((await soon.read()).standings[0].status, "in");
});

test("the organiser corrects, replays, pauses, removes and cancels, and everyone sees it", async (t) => {
  const [host, ...players] = await members(server, "Rex", "Sal", "Tia", "Uma");
  const tournament = await organise(host, { format: "round_robin", clock: { per_move: 86400 } }, players);
  await tournament.start();
  const entrant = await open(t, tournament.url, { as: players[0], ...PHONE });
  await eventually(async () => assert.equal(await entrant.getByText("Your next game").count(), 2));
  await entrant.close();
  await host.rest("POST", `tournaments/${tournament.id}/pause`);
  await tournament.finishRound();
  const watcher = await open(t, tournament.url);
  await see(watcher, ".progress", "Paused");
  assert.deepEqual(await rows(watcher, ".crosstable"), [
    ["1 Sal", "", "1", "1"],
    ["2 Tia", "0", "", "1"],
    ["3 Uma", "0", "0", ""],
  ]);

  const page = await open(t, tournament.url, { as: host });
  const game = (one, other) =>
    page.locator(".games-played li", { hasText: new RegExp(`${one} vs ${other}|${other} vs ${one}`) });
  await press(game("Sal", "Uma"), "Change");
  await page.locator("dialog").getByLabel("Uma").selectOption("1");
  await press(page, "Correct the result");
  await see(watcher, ".crosstable tbody tr", /Sal.*½/);
  await press(game("Sal", "Tia"), "Change");
  await press(page, "Have it played again");
  await press(page, "Resume the pairings");
  await see(page, ".games-played", "Being played");
  await press(page, "Remove Uma");
  await press(page.locator("dialog"), "Remove");
  await press(page, "Cancel it");
  await press(page.locator("dialog"), "Cancel it");
  await see(watcher, ".progress", "Cancelled");
  await see(watcher, ".acts", /Rex cancelled.*Rex removed Uma.*resumed.*played again.*corrected.*paused/);
});

test("a knockout has a bracket with byes, and states its decider", async (t) => {
  const [host] = await members(server, "Vic");
  const players = [];
  for (const name of ["A", "B", "C", "D", "E"]) players.push(await Player.arrive(server, name));
  const tournament = await organise(host, { format: "knockout" }, players);
  await tournament.start();
  const page = await open(t, tournament.url, PHONE);
  await see(page, ".tie-breaks", "one more game with the seats reversed");
  assert.equal(await page.locator(".bracket li", { hasText: "bye" }).count(), 3);
  for (const round of [1, 2, 3]) {
    await see(page, ".progress", `Round ${round} of 3`);
    await tournament.finishRound();
  }
  await see(page, ".bracket .round:nth-child(3) .winner", "A1");
  await click(page.locator(".bracket .round:nth-child(3) .winner a"));
  await see(page, ".status", "A won");
});

test("bots fill an arena of Chexs tables, whose games download as PGN", async (t) => {
  const [host] = await members(server, "Wyn");
  const tournament = await organise(host, { format: "arena", rules: { kind: "chexs", players: 3 } }, [host]);
  const page = await open(t, tournament.url, { as: host });
  await page.getByLabel("Bot level").selectOption("1");
  await press(page, "Add bot");
  await press(page, "Add bot");
  await see(page, ".ranking", /Bot.*\(2\)/);
  await press(page, "Start now");
  await see(page, ".seats", "Wyn");
  await page.goBack();
  await see(page, ".progress", "Pairs until");
  await press(page, "Download");
  assert.match((await downloaded(page, () => press(page, "Games (PGN)"))).text, /Wyn/);
  await press(page, "Close");
  await follow(page, "Your next game");
  await gone(page, ".tournament");
  await host.rest("POST", `tournaments/${tournament.id}/cancel`);
  await see(page, ".status", "Called off");
});
