import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import { button, click, eventually, follow, gone, press, see, seeToast, show } from "./support/page.js";
import { duel, hex, members, Player, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const KEY = "a key for the club";
const { server, open } = suite({ HEXHALL_ACCESS_KEY: KEY });

async function staff(name, role) {
  const [player] = await members(server, name);
  await server.run("admin", "grant", name, role);
  await eventually(async () => assert.equal((await player.rest("GET", "me")).role, role));
  return player;
}

/** Does something to a member, and agrees if the page asks again. */
async function manage(page, name, act, asksAgain = false) {
  await press(page, `Manage ${name}`);
  await press(page.locator("dialog"), act);
  if (asksAgain) await click(page.locator("dialog .danger"));
}

test("an admin searches, mutes, bans, promotes and erases, and the log has it all", async (t) => {
  const admin = await staff("Ada", "admin");
  const [mo] = await members(server, "Mo");
  await Player.arrive(server, "<b>Troll</b>");
  const promoted = await open(t, "#moderation", { as: mo });
  await see(promoted, ".lead", "for moderators and admins");
  const page = await open(t, "#moderation", { as: admin, ...PHONE });
  assert.ok(await button(page, "Manage Ada").isDisabled());
  await manage(page, "Mo", "Make moderator");
  await see(promoted, ".segments", /^MembersReportsLog$/);

  await page.getByLabel("Search by name").fill("troll");
  await gone(page, ".rows li:has-text('Ada')");
  await manage(page, "<b>Troll</b>", "Mute");
  await see(page, ".rows .tag", "muted");
  await manage(page, "<b>Troll</b>", "Ban", true);
  await see(page, ".rows .tag", "banned");
  await manage(page, "<b>Troll</b>", "Lift the ban");
  await gone(page, ".rows .tag:has-text('banned')");
  await manage(page, "<b>Troll</b>", "Erase", true);
  await page.getByText("No players found").waitFor();
  await follow(page, "Log");
  await see(page, ".rows", /Erase.*Lift the ban.*Ban.*Mute.*Make moderatorMoAda.*Make adminAdaThe host/);
});

test("a password link works once, on a private server without its key", async (t) => {
  const moderator = await staff("Moe", "moderator");
  await members(server, "Forgetful");
  const page = await open(t, "#moderation&name=forget", { as: moderator });
  await manage(page, "Forgetful", "Make a password link");
  const link = await page.getByLabel("Password link", { exact: true }).inputValue();
  for (const [selector, text] of [
    [".lobby", "New game"],
    [".fault", "This link has been used"],
  ]) {
    const member = await open(t, link, { expect: /status of 401/ });
    await member.getByLabel("Password").fill("a new password");
    await press(member, "Set it and log in");
    await see(member, selector, text);
  }
  await server.api("tokens", { name: "Forgetful", password: "a new password" });
});

test("a report leads a moderator to the game, to delete a line and call it off", async (t) => {
  const moderator = await staff("Mia", "moderator");
  const { ann, bo, code, url } = await duel(server, hex(5));
  await bo.ask({ type: "chat", text: "Good luck" });
  await bo.ask({ type: "chat", text: "Something rude" });
  await (await Player.arrive(server, "Lurker")).ask({ type: "watch", game: code });
  const page = await open(t, "#moderation=reports", { as: moderator });
  await page.getByText("No open reports").waitFor();
  const player = await open(t, url, { as: ann });
  await press(player, "Report");
  await player.getByLabel("What happened?").fill("See the <chat>");
  await press(player.locator("dialog"), "Send");
  await seeToast(player, "The moderators have your report");
  assert.equal(await button(player, "Moderate").count(), 0);

  await see(page, ".report", /Bo.*Reported by Ann.*See the <chat>/);
  await press(page, "Manage");
  await press(page.locator("dialog"), "Mute");
  await seeToast(page, "Done");
  await assert.rejects(bo.ask({ type: "chat", text: "More" }), /muted/);
  await follow(page, "Go to the game");
  await press(page.locator(".log p", { hasText: "rude" }), "Delete this line");
  await press(page, "Delete");
  await gone(player, ".log p:has-text('rude')");
  await see(player, ".log", "Good luck");
  await press(page, "Moderate");
  await see(page, ".watchers", "Lurker");
  await press(page, "Call the game off");
  await see(page, "dialog", "no rating changes");
  await press(page, "Call the game off");
  await see(player, ".status", "Called off by a moderator");
  await show(page, "moderation=reports");
  await press(page, "Close the report");
  await page.getByText("No open reports").waitFor();
});

test("an admin finds unlisted games, and adds and removes a webhook", async (t) => {
  const receiver = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  t.after(() => receiver.close());
  const admin = await staff("Abel", "admin");
  const pair = await members(server, "Hidden", "Unseen");
  await seat(pair, { ...hex(5), visibility: "unlisted" });
  const page = await open(t, "#moderation=games", { as: admin });
  await see(page, ".game-row", /Hidden vs Unseen.*Unlisted/);

  await follow(page, "Webhooks");
  await page.getByLabel("Address").fill(`http://127.0.0.1:${receiver.address().port}/hook`);
  await page.getByLabel("Format").selectOption("json");
  await press(page, "Add a webhook");
  assert.match(await page.locator("dialog input").inputValue(), /^whsec_/);
  await press(page, "Close");
  const posted = once(receiver, "request");
  await seat(pair, hex(5));
  assert.match((await posted)[0].headers["webhook-signature"], /^v1,/);
  await press(page, "Remove");
  await press(page.locator("dialog"), "Remove");
  await page.getByText("No webhooks yet").waitFor();
});

test("an admin replaces the access key", async (t) => {
  const page = await open(t, "#moderation=key", { as: await staff("Alma", "admin") });
  const link = () => page.getByLabel("Invite link").inputValue();
  const old = await link();
  await press(page, "Replace the key");
  await press(page.locator("dialog"), "Replace the key");
  await eventually(async () => assert.notEqual(await link(), old));
  await see(await open(t, await link()), ".lobby");
  await see(await open(t, old, { expect: /status of 401/ }), ".fault", "was not accepted");
});
