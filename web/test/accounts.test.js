import { test } from "node:test";
import { click, follow, press, see, seeToast } from "./support/page.js";
import { duel, hex, PASSWORD, Player, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

/** @param {import("playwright-core").Page} page @param {"Log in" | "Register"} title @param {string} name */
async function submit(page, title, name) {
  const form = page.getByRole("form", { name: title });
  await form.getByLabel("Name").fill(name);
  await form.getByLabel("Password").fill(PASSWORD);
  await press(form, title);
}

test("logging in from an invite leads back to it", async (t) => {
  await Player.arrive(server, "Lou", PASSWORD);
  const code = await seat([await Player.arrive(server, "Ann")], hex(5));
  const page = await open(t, `#game=${code}`);
  await follow(page, "Log in or register");
  await submit(page, "Log in", "Lou");
  await press(page, "Take a seat");
  await see(page, ".seats", /Ann.*Lou/);
});

test("a guest is asked before leaving their games, and registering leads back to one", async (t) => {
  await Player.arrive(server, "Max", PASSWORD);
  const { ann, bo, url } = await duel(server, hex(5));
  const page = await open(t, url, { as: ann });
  await see(page, ".status", "Your turn");
  const rival = await open(t, url, { as: bo });
  await see(rival, ".status", "Ann to move");
  const other = await page.context().newPage();
  await other.goto(server.url + url);
  await see(other, ".status", "Your turn");

  await click(page.locator(".who"));
  await submit(page, "Log in", "Max");
  await see(page, "dialog", "Leave your guest games behind?");
  await press(page, "Cancel");
  await submit(page, "Register", "Annika");
  await see(page, ".status", "Your turn");
  await see(other, ".who", "Annika");
  await see(rival, ".status", "Annika to move");

  await click(page.locator(".who"));
  await press(page, "Log out");
  await see(other, ".who", "Log in");
  await see(other, ".status", "Annika to move");
});

test("an open tab learns of a ban, and has its games again after an unban", async (t) => {
  const { ann, url } = await duel(server, hex(5));
  const page = await open(t, url, { as: ann, expect: /status of 401/ });
  await see(page, ".status", "Your turn");
  await server.run("admin", "ban", ann.session.player.id);
  await see(page, "h1", "You are banned");
  await page.reload();
  await see(page, "h1", "You are banned");
  await server.run("admin", "unban", ann.session.player.id);
  await press(page, "Try again");
  await see(page, ".status", "Your turn");
});

test("an open tab learns of its player's erasure, and of a deleted game", async (t) => {
  const { ann, bo, code, url } = await duel(server, hex(5));
  await bo.ask({ type: "chat", text: "Hello" });
  const page = await open(t, url, { as: ann, expect: /status of 40[14]/ });
  await see(page, ".log", "Hello");
  await server.run("admin", "erase", ann.session.player.id);
  await seeToast(page, "You have been logged out.");
  await see(page, ".who", "Log in");
  await see(page, ".chat", "1 watcher");
  await server.run("admin", "delete-game", code);
  await see(page, ".page", "The host has deleted this game.");
});
