import assert from "node:assert/strict";
import { test } from "node:test";
import { OUTAGE } from "./support/browser.js";
import { eventually, press, see, seeToast } from "./support/page.js";
import { hex, PASSWORD, Player, seat } from "./support/player.js";
import { Server } from "./support/server.js";
import { suite } from "./support/suite.js";

const KEY = "open+sesame/please+2026";
const { server, open } = suite({ HEXHALL_ACCESS_KEY: KEY });
const expect = /status of 401/;

/** @param {import("playwright-core").Page} page */
const storedKey = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("hexhall:/:key")));

test("a key with a plus works in a link, and a cut-off link leaves it alone", async (t) => {
  const page = await open(t, `#key=${KEY}`, { expect });
  await see(page, ".lobby");
  await page.goto(`${server.url}#history&key=${KEY.slice(0, -3)}`);
  await see(page, "h1", "History");
  assert.equal(await storedKey(page), KEY);
});

test("a wrong key is one guess, and the key box takes a whole link", async (t) => {
  const code = await seat([await Player.arrive(server, "Ann")], hex(5));
  const guesses = [];
  const before = (page) => page.on("request", (request) => guesses.push(request.headers().authorization));
  const page = await open(t, "#key=first-guess", { expect, before });
  await see(page, ".fault", "The key in that link was not accepted.");
  await page.getByLabel("Access key").fill("second-guess");
  await press(page, "Enter");
  await see(page, ".fault", "That key was not accepted.");
  assert.deepEqual(guesses.filter(Boolean), ["Bearer first-guess", "Bearer second-guess"]);

  await page.getByLabel("Access key").fill(`${server.url}#game=${code}&key=${encodeURIComponent(KEY)}`);
  await press(page, "Enter");
  await see(page, ".seats", "Ann");
});

test("a member whose key is out of date hands out no dead link", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const code = await seat([ann], hex(5));
  const page = await open(t, `#game=${code}`, { as: ann, stored: { key: "the-old-key" }, expect });
  const link = page.getByLabel("Invite link", { exact: true });
  await page.getByText("This link works only for members.").waitFor();
  assert.equal(await link.inputValue(), `${server.url}g/${code}`);
  await press(page, "Add the key");
  await page.getByRole("dialog").getByRole("textbox").fill(KEY);
  await press(page, "Enter");
  await eventually(async () => assert.match(await link.inputValue(), /&key=open%2Bsesame/));
});

test("copying a link after the host has replaced the key warns of it", async (t) => {
  const own = await new Server().start({ HEXHALL_ACCESS_KEY: KEY });
  t.after(() => own.close());
  const ann = await Player.arrive(own, "Ann");
  const url = `${own.url}#game=${await seat([ann], hex(5))}`;
  const page = await open(t, url, {
    as: ann,
    stored: { key: KEY },
    expect: new RegExp(`${expect.source}|${OUTAGE.source}`),
  });
  await press(page, "Copy");
  await seeToast(page, "Link copied");
  await own.run("invite", "--new");
  await eventually(() => assert.rejects(own.api("games")));
  await press(page, "Copy");
  await seeToast(page, "This link works only for members.");
  assert.equal(
    await page.getByLabel("Invite link", { exact: true }).inputValue(),
    url.replace("#game=", "g/"),
  );
});

test("a banned browser loses the key", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const page = await open(t, "", { as: ann, stored: { key: KEY }, expect });
  await see(page, ".lobby");
  await server.run("admin", "ban", ann.session.player.id);
  await see(page, "h1", "You are banned");
  await press(page, "Log out");
  await press(page.getByRole("dialog"), "Log out");
  await see(page, "h1", "This server is private");
  assert.equal(await storedKey(page), null);
});

test("a member logs in at the gate without the key, and lands in their game", async (t) => {
  const code = await seat([await Player.arrive(server, "Lou", PASSWORD)], hex(5));
  const page = await open(t, `#game=${code}`, { expect });
  const login = page.getByRole("form", { name: "Log in" });
  await login.getByLabel("Name").fill("Lou");
  await login.getByLabel("Password").fill(PASSWORD);
  await press(login, "Log in");
  await see(page, ".seat", /^Louyou/);
});
