import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { phone } from "./support/browser.js";
import { press, see, show } from "./support/page.js";
import { Player } from "./support/player.js";
import { addSampleGames } from "./support/sample-games.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

const SOURCE = new URL("../js/", import.meta.url);
const TRANSLATIONS = ["fr", "es", "pl", "zh"];
const GAME_VIEWS = ["lobby", "swap", "crowd", "won", "hosting", "history", "hexRules"];
const CLUB_VIEWS = [
  "challenge",
  "asked",
  "byoYomi",
  "slow",
  "swiss",
  "tournaments",
  "inbox",
  "reports",
  "leaderboard",
];
const part = async (path) => (await import(new URL(`i18n/${path}.js`, SOURCE))).default;
const catalogue = async (code) => ({
  ...(await part(code)),
  ...(await part(`club/${code}`)),
  ...(await part(`study/${code}`)),
});
const english = await catalogue("en");
const forms = (entry) => (typeof entry === "string" ? [entry] : Object.values(entry));
const placeholders = (text) => text.match(/\{\w+\}|†/g)?.sort() ?? [];

for (const code of ["en", ...TRANSLATIONS]) {
  test(`the catalogue for ${code} has every entry, placeholder and plural form`, async () => {
    const entries = await catalogue(code);
    assert.deepEqual(Object.keys(entries), Object.keys(english));
    const rules = new Intl.PluralRules(code);
    const needed = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count))).add("other");
    for (const [key, entry] of Object.entries(entries)) {
      for (const text of forms(entry)) {
        assert.ok(text.trim(), key);
        assert.deepEqual(placeholders(text), placeholders(forms(english[key])[0]), key);
      }
      if (typeof english[key] !== "string" && needed.size > 1)
        assert.deepEqual(new Set(Object.keys(entry)), needed, key);
    }
  });
}

test("the source uses every entry, and has a group of entries for each value that it looks up", () => {
  const source = readdirSync(SOURCE, { recursive: true })
    .filter((path) => path.endsWith(".js") && !/^i18n\/(\w+\/)?\w\w\.js$/.test(path))
    .map((path) => readFileSync(new URL(path, SOURCE), "utf8"))
    .join("\n");
  const groups = [...source.matchAll(/\b(?:tOf|labels)\("(\w+)"/g)].map(([, group]) => group);
  const keys = Object.keys(english);
  assert.deepEqual(
    keys.filter((key) => !source.includes(`"${key}"`) && !groups.includes(key.split(".")[0])),
    [],
  );
  assert.deepEqual(
    groups.filter((group) => !keys.some((key) => key.startsWith(`${group}.`))),
    [],
  );
});

test("the browser's language is used, with its plurals and dates, until another is chosen", async (t) => {
  const ann = await Player.arrive(server, "Ann");
  const record = "(;FF[4]GM[11]SZ[7]DT[2019-03-15];B[c3];W[d4];B[a1];W[a2];B[a3])";
  await server.api("import", record, ann.session.token);
  const page = await open(t, "#history&imports", { as: ann, locale: "pl-PL" });
  await see(page, 'html[lang="pl"] .game-row', "5 ruchów · 15 mar 2019");
  await press(page, "Ustawienia");
  await see(page, "dialog", "model językowy");
  await page.getByLabel("Język").selectOption("zh");
  await see(page, 'html[lang="zh"] .game-row', "5 步 · 2019年3月15日");
});

test("in every language, a small phone's controls hold their words", async (t) => {
  const { ann, views } = await addSampleGames(server);
  const found = [];
  for (const language of ["en", ...TRANSLATIONS]) {
    const page = await open(t, "#leaderboard", { as: ann, stored: { language }, ...phone(360, 640) });
    for (const name of [...GAME_VIEWS, ...CLUB_VIEWS]) {
      await show(page, views[name]);
      const overflowing = await page.evaluate(() =>
        [...document.querySelectorAll("html, nav, nav a, button, .button, .segments > *, .seat .end")]
          .filter((el) => el.scrollWidth > el.clientWidth + 1)
          .map((el) => el.textContent.slice(0, 30)),
      );
      const clipped = await page.evaluate(() =>
        [...document.querySelectorAll("input[placeholder]")]
          .filter((el) => {
            const typed = el.value;
            el.value = el.placeholder;
            const overflows = el.scrollWidth > el.clientWidth + 1;
            el.value = typed;
            return overflows;
          })
          .map((el) => el.placeholder),
      );
      found.push(...[...overflowing, ...clipped].map((text) => `${language}, ${name}: ${text}`));
    }
  }
  assert.deepEqual(found, []);
});
