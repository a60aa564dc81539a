import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "./support/browser.js";
import { button, cell, click, eventually, offScreen, press, see, tap } from "./support/page.js";
import { suite } from "./support/suite.js";

const { open } = suite();

/** Each step's title, and the cells or the button that solve it. */
const SOLUTIONS = {
  hex: { "Join your edges": "c5", "The other way": "e3", "The bridge": "b3", "The swap": "Swap" },
  chexs: {
    "The rook": "f6 c3",
    "The bishop": "f6 h8",
    "The queen": "f6 d8",
    "The knight": "f6 g8",
    "The king": "f6 f5",
    "The pawn": "f4 f6",
    "En passant": "e6 f7",
    Promotion: "f10 f11 queen",
    Check: "f1 e1",
    "Mate wins an army": "f5 f10",
  },
};

for (const [kind, steps] of Object.entries(SOLUTIONS)) {
  test(`every step of the ${kind} lesson can be solved`, async (t) => {
    const page = await open(t, `#rules=${kind}`);
    for (const [index, [title, solution]] of Object.entries(steps).entries()) {
      if (index) await button(page, "Next").press("Enter");
      await see(page, ".lesson h2", title);
      for (const name of solution.split(" "))
        await (/\d/.test(name) ? click(cell(page, name)) : press(page, name));
      await see(page, ".feedback.solved");
    }
    await see(page, ".feedback", "That was the last step");
  });
}

test("a wrong move does not solve a step, and the lesson fits a phone either way up", async (t) => {
  const page = await open(t, "#rules=hex", phone(390, 720));
  await tap(cell(page, "e1"));
  await see(page, ".feedback:not(.solved)", "Not e1.");
  const parts = [".lesson-text", ".board", ".feedback", ".lesson > .row"];
  assert.deepEqual(await offScreen(page, parts), []);
  await page.setViewportSize({ width: 844, height: 390 });
  await eventually(async () => assert.deepEqual(await offScreen(page, parts), []));
});
