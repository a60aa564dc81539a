// A short tour in WebKit, the engine of every browser on an iPhone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Player, seat } from "../support/player.js";
import { addSampleGames } from "../support/sample-games.js";
import { Server } from "../support/server.js";
import { WebKit } from "./driver.js";

const [ENTER, HOME] = ["\uE007", "\uE011"];
const cell = (name) => `.board [data-cell="${name}"]`;

test("in WebKit", async (t) => {
  const page = await WebKit.launch(t);
  const server = await new Server().start();
  t.after(() => server.close());
  const { ann, views } = await addSampleGames(server);
  await page.resize(1200, 900);

  await t.test("a newcomer sits down, plays Hex through a crash, and replays it", async () => {
    const host = await Player.arrive(server, "Una");
    const code = await seat([host], { rules: { kind: "hex", size: 5 } });
    await page.goto(`${server.url}#game=${code}`);
    await page.click(".seating input[name=name]");
    await page.type(`Vic${ENTER}`);
    await page.see(".status", "Una to move");
    await host.ask({ type: "move", move: "a2" });
    await page.click("button", "Swap");
    await page.see('.stones .blue[data-at="b1"]');
    await page.click(cell("c3"));
    await page.see(".status", "Your premove");
    await host.ask({ type: "move", move: "e5" });
    await page.see(".record", "c3");
    await host.ask({ type: "move", move: "e4" });
    await page.see(".status", "Your turn");

    await server.kill();
    await page.see("#connection", "Connection lost");
    await page.click(cell("d2"));
    await server.start();
    await page.see(".record", "d2");
    await page.click(".actions button", "Resign");
    await page.click("dialog button", "Resign");
    await page.see(".status", "Una won by resignation");
    await page.type(HOME);
    await page.see(".status", "Move 0 of 6");
  });

  await t.test("a Chexs piece is dragged, and the move is explained after a reload", async () => {
    await page.evaluate(
      (session) => localStorage.setItem("hexhall:/:session", JSON.stringify(session)),
      ann.session,
    );
    await page.goto(`${server.url}#${views.trouble}`);
    await page.reload();
    await page.see(".status", "Your turn");
    await page.drag(await page.see(cell("f9")), await page.see(cell("f10")));
    await page.see(".record", "Kf9–f10");
    await page.reload();
    await page.see(".status", "Ann: king from f9 to f10.");
  });

  await t.test("every view loads without an error, and fits a wide and a narrow window", async () => {
    await page.evaluate(() => {
      window.faults = [];
      const note = (fault) => window.faults.push(String(fault));
      console.error = note;
      addEventListener("error", (event) => note(event.message));
      addEventListener("unhandledrejection", (event) => note(event.reason));
      addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    });
    for (const width of [1200, 450]) {
      await page.resize(width, 900);
      for (const [name, fragment] of Object.entries(views)) {
        await page.evaluate((fragment) => {
          document.querySelector("#view").replaceChildren();
          location.hash = fragment;
        }, fragment);
        await page.see("#view > div");
        const { title, overflow } = await page.evaluate(() => ({
          title: document.title,
          overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
        }));
        assert.doesNotMatch(title, /Nothing here|did not load/, name);
        assert.equal(overflow, 0, `${name} at ${width}`);
      }
    }
    assert.deepEqual(await page.evaluate(() => window.faults), []);
  });
});
