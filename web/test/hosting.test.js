// The hardest way to be hosted: private, under a sub-path, and over plain http.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAN_HOST } from "./support/browser.js";
import { move, press, see } from "./support/page.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

test("a private server under a sub-path, in an insecure context", async (t) => {
  const root = `http://${LAN_HOST}:${server.port}/sub/`;
  await server.kill();
  await server.start({ HEXHALL_PRIVATE: "true", HEXHALL_PUBLIC_URL: root });
  const link = await server.run("invite");
  const key = link.split("#key=").at(-1);

  await t.test("an invite link seats a friend with one name and one click", async (t) => {
    const paths = [];
    const before = (page) => {
      page.on("request", (request) => paths.push(new URL(request.url()).pathname));
      page.on("websocket", (socket) => paths.push(new URL(socket.url()).pathname));
    };
    const ann = await open(t, link, { before });
    await ann.getByLabel("Your name").fill("Ann");
    assert.deepEqual(await ann.evaluate(() => [isSecureContext, typeof navigator.clipboard]), [
      false,
      "undefined",
    ]);
    assert.ok(!ann.url().includes(key));
    await press(ann, "Create game");
    await press(ann, "Copy");
    await ann.getByLabel("Chat message").press("ControlOrMeta+v");
    const invite = await ann.getByLabel("Chat message").inputValue();
    assert.match(invite, new RegExp(`^${root}#game=\\w{8}&key=${key}$`));

    const bo = await open(t, invite, { before });
    await bo.getByLabel("Your name").fill("Bo");
    await press(bo, "Take a seat");
    await move(ann, "f6");
    await move(bo, "e7");
    await see(ann, '.stones [data-at="e7"]');
    assert.ok(paths.includes("/sub/api/v1/ws"));
    assert.deepEqual(
      paths.filter((path) => !path.startsWith("/sub/")),
      [],
    );

    const watcher = await open(t, invite);
    await watcher.getByLabel("Your name").fill("Cy");
    await press(watcher, "Watch live");
    await see(ann, ".chat", "1 watcher");
    await move(ann, "c3");
    await see(watcher, '.stones [data-at="c3"]');
  });

  await t.test("a stranger is asked for the key, which also opens the API reference", async (t) => {
    const page = await open(t, root.slice(0, -1), { expect: /status of 401/ });
    await page.getByLabel("Access key").fill("a guess");
    await press(page, "Enter");
    await see(page, ".fault", "not accepted");
    await page.getByLabel("Access key").fill(key);
    await press(page, "Enter");
    await see(page, ".lobby", "Ann vs Bo");

    await page.goto(`${root}docs`);
    await page.getByText("/api/v1/leaderboard").click();
    await press(page, "Try it out");
    await page.locator(".parameters select").first().selectOption("hex");
    const [answer] = await Promise.all([page.waitForResponse(/leaderboard/), press(page, "Execute")]);
    assert.equal(answer.url(), `${root}api/v1/leaderboard?kind=hex`);
    assert.equal(answer.status(), 200);
  });
});
