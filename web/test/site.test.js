import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import { button, follow, gone, move, press, see, seeToast } from "./support/page.js";
import { duel, hex, PASSWORD, Player, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

test("a first load is under 150 KB, and comes with a strict policy", async (t) => {
  const host = await Player.arrive(server, "Ann");
  const code = await seat([host], { rules: { kind: "chexs", players: 6 }, visibility: "unlisted" });
  for (const [name, fragment] of Object.entries({ lobby: "", game: `#game=${code}` })) {
    const sizes = [];
    const before = (page) => page.on("requestfinished", (request) => sizes.push(request.sizes()));
    const page = await open(t, fragment, { before });
    await page.getByLabel("Your name").waitFor();
    // The lobby fetches the game's view in advance, which counts too.
    await page.evaluate(() => import(new URL("js/views/game.js", location.href).href).then(() => {}));
    await page.waitForLoadState("networkidle");
    const bytes = (await Promise.all(sizes)).reduce(
      (sum, size) => sum + size.responseHeadersSize + size.responseBodySize,
      0,
    );
    t.diagnostic(`${name}: ${bytes} bytes in ${sizes.length} answers, headers included`);
    assert.ok(bytes > 10000 && bytes < 150000, `${name} takes ${bytes} bytes`);
  }
  const policy = (await fetch(server.url)).headers.get("Content-Security-Policy");
  assert.match(policy, /^default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe|\*/);
  for (const path of ["package.json", "test/site.test.js", "node_modules/ws/index.js"]) {
    assert.equal((await fetch(server.url + path)).status, 404, path);
  }
});

test("a name and a chat line full of HTML stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const line = '</p><script>alert(1)</script><i class="leak">&amp;</i>';
  const [odd, bo] = [await Player.arrive(server, name), await Player.arrive(server, "Bo")];
  const code = await seat([odd, bo], { rules: { kind: "hex", size: 19 } });
  const page = await open(t, `#game=${code}`, { as: bo, ...PHONE });
  const staysText = async (selector, text) => {
    await see(page, selector, text);
    assert.equal(await page.locator('body script, img[src="x"], .leak').count(), 0);
  };
  await staysText(".seats", name);
  await page.getByRole("button", { name: "Abort" }).click();
  await see(page, ".offer");
  await page.evaluate(() => scrollTo(0, 0));
  await odd.ask({ type: "chat", text: line });
  await seeToast(page, `${name}: ${line}`);
  await staysText(".log", `${name} ${line}`);
  await page.getByRole("link", { name }).click();
  await staysText(".page h1", name);
  await follow(page, "Play");
  await staysText(".lobby .games", name);
});

test("every view has a URL, and Back retraces them", async (t) => {
  const players = [await Player.arrive(server, "Una"), await Player.arrive(server, "Vic")];
  await seat(players, { rules: { kind: "hex", size: 7 } });
  await seat(players, { rules: { kind: "chexs", players: 2 } });
  const page = await open(t, "");
  await page.getByRole("link", { name: "History" }).click();
  await page.getByLabel("Player", { exact: true }).fill("una");
  await page.locator("select[name=kind]").selectOption("hex");
  await press(page, "Filter");
  await gone(page, '.game-row[data-kind="chexs"]');
  await page.getByRole("link", { name: "Una vs Vic" }).click();
  await page.getByRole("link", { name: "Vic", exact: true }).click();
  await see(page, "h1", "Vic");
  await page.goBack();
  await see(page, "h1", "Hex 7×7");
  await page.goBack();
  await see(page, "h1", "History");
  assert.equal(await page.getByLabel("Player", { exact: true }).inputValue(), "una");
  assert.equal(await page.locator(".game-row").count(), 1);
  await page.goBack();
  await see(page, '.game-row[data-kind="chexs"]');
  // Firefox's driver waits for a load that a step back to the first address does not bring.
  await page.evaluate(() => history.back());
  await see(page, ".lobby");
});

test("a link that leads nowhere says so", async (t) => {
  const page = await open(t, "#game=ZZZZZZZZ", { expect: /status of 404/ });
  await see(page, "h1", "Nothing here");
  await page.getByRole("link", { name: "To the lobby" }).click();
  await see(page, ".lobby");
});

test("games are imported by paste and by drop", async (t) => {
  const page = await open(t, "#import", { as: await Player.arrive(server, "Ann") });
  await page.getByLabel("Or paste").fill("5x5 a3 a3");
  await press(page, "Import");
  await see(page, ".fault", "a3 is taken");
  await page.getByLabel("Or paste").fill("https://hexworld.org/board/#5c1,a3:sd2:rw");
  await press(page, "Import");
  await see(page, ".game-row", "Hex 5×5");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["(;FF[4]GM[11]SZ[6]PB[Piet]PW[John]RE[B+Resign];B[c3];W[d4])"], "game.sgf"));
    return transfer;
  });
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await page.getByRole("link", { name: "Piet vs John" }).click();
  await see(page, ".status", "Piet won by resignation");
  await see(page, '.stones .blue[data-at="d4"]');
});

test("a guest registers, plays a rated game, logs out and logs in", async (t) => {
  const page = await open(t, "#account", { as: await Player.arrive(server, "Rae"), expect: /status of 401/ });
  const register = page.getByRole("form", { name: "Register" });
  await register.getByLabel("Password").fill(PASSWORD);
  await press(register, "Register");
  await page.getByText("More options").click();
  await page.getByLabel("Rated").check();
  await press(page, "Create game");
  const game = (await page.getByLabel("Invite link", { exact: true }).inputValue()).split("/").at(-1);
  const rival = await Player.arrive(server, "Sam", PASSWORD);
  await rival.ask({ type: "join", game });
  await move(page, "a1");
  await see(page, ".record", "a1");
  await rival.ask({ type: "move", move: "b2" });
  await rival.ask({ type: "resign" });
  await see(page, ".status", "Rae won");

  await page.locator(".who").click();
  await press(page, "Log out");
  await see(page, ".lobby");
  await page.getByRole("link", { name: "Log in" }).click();
  const login = page.getByRole("form", { name: "Log in" });
  await login.getByLabel("Name").fill("rae");
  await login.getByLabel("Password").fill("not the password");
  await press(login, "Log in");
  await see(page, ".fault", /password/i);
  await login.getByLabel("Password").fill(PASSWORD);
  await press(login, "Log in");
  await see(page, ".who", "Rae");
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await see(page, ".empty", "Nobody has a settled rating yet");
  await page.getByLabel("Also provisional").click();
  await see(page, "tbody tr", /Rae\d+\? ± /);
  await follow(page, "Blitz");
  await see(page, ".empty", "No rated games yet");
  await follow(page, "Correspondence");
  await page.locator("tbody tr").first().getByRole("link", { name: "Rae" }).click();
  await see(page, ".rating", /provisional.*Correspondence\d+\?/);
  await page.getByRole("img", { name: "Rating chart, from 1500 to" }).waitFor();
});

test("the site can be installed to a home screen", async (t) => {
  const page = await open(t, "#leaderboard");
  const { manifest, sizes } = await page.evaluate(async () => {
    const { href } = document.querySelector("link[rel=manifest]");
    const manifest = await (await fetch(href)).json();
    async function measure({ src }) {
      const image = Object.assign(new Image(), { src: new URL(src, href) });
      await image.decode();
      return `${image.width}x${image.height}`;
    }
    return { manifest, sizes: await Promise.all(manifest.icons.map(measure)) };
  });
  assert.deepEqual([manifest.display, sizes], ["standalone", ["192x192", "512x512"]]);
});

test("what version 0.1 stored in the browser still counts", async (t) => {
  const { ann, url } = await duel(server, hex(5));
  const form = {
    kind: "hex",
    size: "7",
    swap: "sides",
    clock: "live",
    minutes: "3",
    increment: "2",
    seat: "0",
  };
  const stored = { theme: "dark", muted: true, "hex-angle": 60, bot: "2", "new-game": form };
  const page = await open(t, url, { as: ann, stored });
  await see(page, 'html[data-theme="dark"] .status', "Your turn");
  await button(page, "Unmute").waitFor();
  const floor = await page.locator(".floor").boundingBox();
  assert.ok(floor.height > floor.width);
  await follow(page, "Play");
  await press(page, "Create game");
  await see(page, ".about", /Hex 7×7.*3\smins?\s\+\s2\ssecs? · Swap sides/);
  assert.equal(await page.getByLabel("Bot level").inputValue(), "2");
});
