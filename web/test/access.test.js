import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE } from "./support/browser.js";
import { press, see, show } from "./support/page.js";
import { addSampleGames } from "./support/sample-games.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

/** What axe-core finds, and whether the page scrolls sideways. @param {import("playwright-core").Page} page */
function faults(page) {
  return page.evaluate(async () => {
    await Promise.all(document.getAnimations().map(({ finished }) => finished));
    // A board's thousands of shapes hold no text or controls, and would take minutes.
    const { violations } = await window.axe.run(
      { exclude: [".board > *", ".picture > *"] },
      { resultTypes: ["violations"] },
    );
    const { scrollWidth, clientWidth } = document.documentElement;
    return violations
      .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))
      .concat(scrollWidth > clientWidth ? ["wider than the screen"] : []);
  });
}

test("axe-core finds nothing, and every view fits the screen", async (t) => {
  const { ann, views } = await addSampleGames(server);
  const looks = {
    "desktop, light": DESKTOP,
    "phone, dark": { ...PHONE, stored: { theme: "dark" } },
  };
  for (const [look, options] of Object.entries(looks)) {
    await t.test(look, async (t) => {
      const found = [];
      const page = await open(t, "#rules=hex", { as: ann, ...options });
      await see(page, "#view > div");
      await page.evaluate(axe.source);
      const check = async (name) => found.push(...(await faults(page)).map((fault) => `${name}: ${fault}`));
      for (const [name, fragment] of Object.entries(views)) {
        await show(page, fragment);
        assert.doesNotMatch(await page.title(), /Nothing here|did not load/, name);
        if (name === "opening") await see(page, ".openings tbody tr");
        await check(name);
      }
      await show(page, views.swap);
      await press(page, "Resign");
      await check("dialog");
      await press(page, "Cancel");
      await press(page, "Settings");
      await check("settings");
      assert.deepEqual(found, []);
    });
  }

  await t.test("a newcomer", async (t) => {
    for (const fragment of [views.account, views.invited]) {
      const page = await open(t, `#${fragment}`);
      await see(page, "#view > div");
      await page.evaluate(axe.source);
      assert.deepEqual(await faults(page), []);
    }
  });
});
