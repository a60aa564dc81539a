import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import {
  button,
  click,
  eventually,
  follow,
  gone,
  press,
  retype,
  see,
  seeToast,
  show,
  stones,
} from "./support/page.js";
import { hex, members, Player } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

const codeOf = async (page) => {
  await see(page, ".table");
  return page.locator(".about code").textContent();
};

test("a host arranges people, a bot and an open seat, does not play, and starts the game", async (t) => {
  const [host, ines, otto] = await members(server, "Hanna", "Ines", "Otto");
  const invitee = await open(t, "", { as: ines, ...PHONE });
  await see(invitee, ".lobby");
  const page = await open(t, "", { as: host });
  await page.getByLabel("Chess for two to six").check();
  await page.getByLabel("4", { exact: true }).check();
  await page.getByLabel("Choose who plays").check();
  await page.locator("[name=who0]").selectOption("player");
  await retype(page.getByLabel("Player for seat 1"), "ine");
  await see(page, 'datalist option[value="Ines"]');
  await retype(page.getByLabel("Player for seat 1"), "Ines");
  await page.locator("[name=who1]").selectOption("player");
  await retype(page.getByLabel("Player for seat 2"), "otto");
  await page.locator("[name=who2]").selectOption("1");
  await page.getByText("More options").click();
  await page.getByLabel("Wait for me").check();
  await page.getByLabel("Event").fill("League <1>");
  await press(page, "Create game");
  const game = await codeOf(page);
  await see(page, ".seats", /Ines.*invited.*Otto.*invited.*Bot.*Free seat/);
  await see(page, ".about", "League <1>");
  assert.ok(await button(page, "Start").isDisabled());
  await follow(page, "Play");
  await click(page.locator(".own .game-row a"));

  await see(invitee, ".alert", "Hanna invites you to a game.");
  await press(invitee.locator(".invitations"), "Accept");
  await see(invitee, ".status", "1 seat free");
  await otto.ask({ type: "join", game });
  await press(page, "Add bot");
  await see(invitee, ".status", "Ready to start");
  await press(page, "Start");
  await see(invitee, ".status", "Your turn");
});

test("a challenge from a profile has a handicap, and its clock waits for whoever is away", async (t) => {
  const [ann] = await members(server, "Anke");
  const guest = await Player.arrive(server, "Gil");
  const page = await open(t, `#player=${guest.id}`, { as: ann });
  await see(page, ".tag.online");
  await follow(page, "Challenge");
  assert.match(await page.getByLabel("Player for seat 2").inputValue(), /^Gil #/);
  await page.getByLabel("Live").check();
  await page.getByText("More options").click();
  await page.getByLabel("Set opening").fill("F6, pass");
  await press(page, "Create game");
  const game = await codeOf(page);
  await page.close();

  const rival = await open(t, `#game=${game}`, { as: guest });
  await press(rival, "Accept");
  await see(rival, ".status", "The clock waits for Anke");
  assert.deepEqual(await stones(rival), ["f6"]);
  await rival.waitForTimeout(1200);
  assert.equal(await rival.locator(".clock").first().textContent(), "10:00");
  assert.ok(await button(rival, "Takeback").isDisabled());
  await ann.ask({ type: "join", game });
  await see(rival, ".clock", "9:5");
});

test("an invitation is declined or withdrawn, and an outsider cannot take its seat", async (t) => {
  const [ann, bo, cy] = await members(server, "Abe", "Bea", "Cy");
  const invite = () => ann.rest("POST", "games", { ...hex(5), players: ["Abe", "Bea"] });
  const first = await invite();
  const outsider = await open(t, "", { as: cy });
  const row = outsider.locator(".game-row", { hasText: "Abe vs Bea" });
  await see(outsider, ".game-row", "1 invitation open");
  assert.ok(await button(row, "Join").isDisabled());
  await click(row.getByRole("link"));
  await outsider.getByText("Every seat is taken, or kept").waitFor();
  const invitee = await open(t, `#game=${first.code}`, { as: bo });
  await press(invitee, "Decline");
  await see(outsider, ".status", "Bea declined the invitation");

  const second = await invite();
  const page = await open(t, `#game=${second.code}`, { as: ann });
  await press(page, "Remove Bea");
  await see(page, ".seats", "Free seat");
});

test("a link presets the terms, whatever the form had last", async (t) => {
  const [ann] = await members(server, "Lia");
  const page = await open(t, "#new&size=9&minutes=5&increment=0&periods=3&period=20&event=Cup", { as: ann });
  await press(page, "Link to these terms");
  const link = await page.getByLabel("Invite link", { exact: true }).inputValue();
  const stored = { "new-game": { kind: "chexs", clock: "slow", unlisted: "on" } };
  const other = await open(t, link, { stored });
  await other.getByLabel("Your name").fill("Max");
  await press(other, "Create game");
  const { rules, clock, visibility, info } = await server.api(`games/${await codeOf(other)}`);
  assert.deepEqual(
    [rules.size, clock.initial, clock.overtime, visibility, info.event],
    [9, 300, { periods: 3, seconds: 20 }, "public", "Cup"],
  );
});

test("a name that nobody has, and a block, are explained", async (t) => {
  const [ann, bo] = await members(server, "Nia", "Pest");
  const page = await open(t, "#player=Pest", { as: ann });
  await press(page, "Block");
  await seeToast(page, "Pest can no longer invite you");
  const pest = await open(t, "#new&with=Nia", { as: bo, expect: /status of 404/ });
  await press(pest, "Create game");
  await see(pest, ".fault", "Nia takes no invitations from you");
  await retype(pest.getByLabel("Player for seat 2"), "Nobody");
  await press(pest, "Create game");
  await see(pest, ".fault", "Nobody here has registered the name “Nobody”");

  await show(page, "players");
  await press(page.locator(".blocked"), "Unblock");
  await gone(page, ".blocked li");
  await retype(pest.getByLabel("Player for seat 2"), "Nia");
  await press(pest, "Create game");
  await see(pest, ".seats", "invited");
});

test("seeks are listed and paired, go on over other pages, and can be cancelled", async (t) => {
  const [ann] = await members(server, "Sue");
  const page = await open(t, "#new&size=6", { as: ann });
  await press(page, "Find a rival");
  await eventually(async () => assert.equal((await server.api("seeks")).seeks.length, 1));
  await press(page.locator(".seeking"), "Cancel");
  await eventually(async () => assert.deepEqual((await server.api("seeks")).seeks, []));
  await press(page, "Find a rival");
  await see(page, ".seeking", "Hex 6×6");
  await follow(page, "History");

  const other = await open(t, "", PHONE);
  await see(other, ".online-now", "Sue");
  await see(other, ".seeks", "1 of 2");
  await press(other.locator(".seeks"), "Join");
  await other.locator("dialog").getByLabel("Your name").fill("Tom");
  await press(other, "Continue");
  assert.equal(await codeOf(page), await codeOf(other));
  await gone(page, ".seeking");
});

test("a seek outlives a restart of the server", async (t) => {
  const [ann] = await members(server, "Rita");
  const page = await open(t, "#new&size=8", { as: ann, expect: /WebSocket|ERR_|connection to/ });
  await press(page, "Find a rival");
  await eventually(async () => assert.equal((await server.api("seeks")).seeks.length, 1));
  await server.kill();
  await server.start();
  await (await Player.arrive(server, "Ugo")).ask({ type: "seek", ...hex(8) });
  await see(page, ".seats", "Ugo");
});

test("players are found by name, and an engine is marked", async (t) => {
  await server.api("players", { name: "Wolve", engine: true });
  const page = await open(t, "#rules", PHONE);
  await press(page, "More");
  await click(page.locator("dialog").getByRole("link", { name: "Players" }));
  await page.getByLabel("Search by name").fill("wol");
  await eventually(async () => assert.equal(await page.locator(".rows li").count(), 1));
  await see(page, ".rows li", /Wolve.*engine/);
});
