import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./support/browser.js";
import {
  cell,
  click,
  downloaded,
  eventually,
  gone,
  move,
  press,
  see,
  seeToast,
  tapMove,
} from "./support/page.js";
import { Player, play, seat } from "./support/player.js";
import { suite } from "./support/suite.js";

const { server, open } = suite();

/** White mates Black in one. Red then forks both of White's kings. */
const SETUP = {
  armies: [
    { owner: 0, pieces: { c3: "K", f5: "Q", f2: "R", b6: "P" } },
    { owner: 1, pieces: { f11: "K", k1: "N" } },
    { owner: 2, pieces: { l6: "K", i4: "Q", l3: "R" } },
  ],
};

/** After h2h4 a4b4, Red can take a pawn en passant. */
const EN_PASSANT = {
  armies: [
    { owner: 0, pieces: { c3: "K", d8: "Q", h8: "R", b6: "P", h2: "P" }, unmoved: ["h2"] },
    { owner: 1, pieces: { f11: "K", k1: "N", a4: "P" } },
    { owner: 2, pieces: { l6: "K", i4: "Q", l3: "R", i2: "P" } },
  ],
};

/** After k3h6, White has no move. */
const SKIP = {
  turn: 2,
  armies: [
    { owner: 0, pieces: { l6: "K" } },
    { owner: 1, pieces: { g6: "K", i7: "R" } },
    { owner: 2, pieces: { k3: "N", l4: "K" } },
  ],
};

/** A game with a new guest on each seat. @param {string[]} names @param {object} rules */
async function chexs(names, rules) {
  const players = [];
  for (const name of names) players.push(await Player.arrive(server, name));
  const code = await seat(players, { rules: { kind: "chexs", ...rules } });
  return { players, url: `#game=${code}`, state: () => server.api(`games/${code}`) };
}

/** What the move list says, row by row. @param {import("playwright-core").Page} page */
const record = (page) => page.locator(".record button").allTextContents();

test("three browsers play through a handover, a costly move and a promotion", async (t) => {
  const ann = await open(t, "");
  await ann.getByLabel("Chess for two to six").check();
  await ann.getByText("More options").click();
  await ann.getByLabel("Custom start").fill(JSON.stringify(SETUP));
  await ann.getByLabel("Your name").fill("Ann");
  await press(ann, "Create game");
  const invite = await ann.getByLabel("Invite link", { exact: true }).inputValue();
  const bo = await open(t, invite);
  await bo.getByLabel("Your name").fill("Bo");
  await press(bo, "Take a seat");
  await see(ann, ".seats", "Bo");
  const cy = await open(t, "", PHONE);
  await press(cy, "Join");
  await cy.getByRole("dialog").getByLabel("Your name").fill("Cy");
  await press(cy, "Continue");
  const everyone = [ann, bo, cy];

  await move(ann, "f5");
  const { legal } = await server.api("analysis", { rules: { kind: "chexs", setup: SETUP } });
  const targets = await ann
    .locator("[data-target]")
    .evaluateAll((all) => all.map((el) => `f5${el.dataset.target}`));
  assert.deepEqual(targets.sort(), legal.filter((move) => move.startsWith("f5")).sort());
  await cell(ann, "f10").click();
  for (const page of everyone) {
    await see(page, ".record", "Ann takes over the black army from Bo.");
    await see(page, '.piece[data-at="k1"][data-owner="0"] .owner-disc');
    await see(page, ".seat.out", "Bo");
  }

  await tapMove(cy, "l3", "c8");
  await see(bo, ".seats", /white: in check from Cy.*black: in check from Cy/);
  await see(bo, '.piece[data-at="c3"] .flag');

  await move(ann, "c3", "d3");
  await see(ann, "dialog", "you lose the black army");
  await press(ann, "Cancel");
  await see(ann, '.piece[data-at="c3"]');
  await cell(ann, "c3").hover();
  await ann.mouse.down();
  await cell(ann, "d3").hover();
  await ann.mouse.up();
  await press(ann, "Play it anyway");
  for (const page of everyone)
    await see(page, ".record", "Cy takes over the black army from Ann. It is contested.");
  await see(bo, '.piece[data-at="k1"][data-owner="2"] .hatch');

  await see(cy, ".status", "Your turn");
  await cy.getByLabel("Type a move").fill("i4xf10");
  await cy.keyboard.press("Enter");
  await move(ann, "b6", "b7");
  await see(ann, "dialog", "Promote");
  assert.deepEqual(await ann.locator(".promotions button").allTextContents(), [
    "queen",
    "rook",
    "bishop",
    "knight",
  ]);
  await ann.getByRole("button", { name: "knight" }).click();
  for (const page of [bo, cy]) await see(page, '.piece[data-at="b7"][data-piece="N"]');

  await press(cy, "Resign");
  await press(cy.getByRole("dialog"), "Resign");
  await see(bo, ".status", "Ann won by resignation");
  assert.deepEqual(await bo.locator(".tag.place").allTextContents(), ["1st", "3rd", "2nd"]);
  assert.deepEqual(await bo.locator(".record .move").allTextContents(), [
    "Qf5–f10#",
    "Rl3–c8+",
    "Kc3–d3#",
    "Qi4×f10",
    "b6–b7=N",
  ]);
  const live = await record(bo);
  await bo.reload();
  await eventually(async () => assert.deepEqual(await record(bo), live));
  await bo.keyboard.press("Home");
  await see(bo, '.piece[data-at="k1"][data-owner="1"]');
  await eventually(async () => {
    await click(cell(bo, "f5"));
    assert.ok(await bo.locator("[data-target]").count());
  });
  await cell(bo, "f6").click();
  await see(bo, '.piece[data-at="f6"][data-piece="Q"]');
});

test("each of six seats sees its own corner at the bottom, and a leaver's army is abandoned", async (t) => {
  const { players, url } = await chexs(["A", "B", "C", "D", "E", "A"], { players: 6 });
  const page = await open(t, url, { as: players[4] });
  await see(page, ".piece");
  const lowest = () =>
    page.locator(".piece").evaluateAll((all) => {
      const { dataset } = all.sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y)[0];
      return dataset.piece + dataset.owner;
    });
  for (const owner of [4, 5, 0, 1, 2, 3]) {
    assert.equal(await lowest(), `K${owner}`);
    await page.keyboard.press("t");
  }
  await see(page, ".status", "A (white) to move");
  await players[1].ask({ type: "unwatch" });
  await see(page, ".seat", /^B.*away/);
  await players[2].ask({ type: "resign" });
  await see(page, ".record", "The red army is abandoned.");
  await seeToast(page, "C resigned. The red army is abandoned.");
  await gone(page, '.piece[data-owner="2"]');
  assert.equal(await page.locator(".piece .struck").count(), 15);
});

test("with six seats, every move since the viewer's own is marked, even one made as the page loads", async (t) => {
  const { players, url, state } = await chexs(["A", "B", "C", "D", "E", "F"], { players: 6 });
  const moveOn = async (seat) => players[seat].ask({ type: "move", move: (await state()).legal[0] });
  for (const seat of [0, 1, 2, 3]) await moveOn(seat);
  // The page has the record of four moves in hand, but not yet read, when its socket tells of a fifth.
  const held = {};
  const hold = (name) => new Promise((resolve) => Object.assign(held, { [name]: resolve }));
  const [fetched, socketFree, answerFree] = ["fetched", "socket", "answer"].map(hold);
  async function before(page) {
    await page.routeWebSocket(/ws$/, (socket) => socketFree.then(() => socket.connectToServer()));
    const delay = async (route) => {
      const response = await route.fetch();
      held.fetched();
      await answerFree;
      await route.fulfill({ response });
    };
    await page.route(/moves$/, delay, { times: 1 });
  }
  const page = await open(t, url, { as: players[0], before });
  await fetched;
  await moveOn(4);
  held.socket();
  await see(page, ".status", "F to move");
  held.answer();
  await moveOn(5);
  await see(page, ".status", "Your turn");

  const { moves } = await state();
  const arrows = ["black", "red", "green", "blue", "yellow"].map(
    (colour, index) => `[data-move="${moves[index + 1]}"] .arrow.${colour}`,
  );
  for (const arrow of arrows) await see(page, arrow);
  assert.equal(await page.locator(".board .arrow").count(), 5);
  assert.equal(await page.locator(".record .recent").count(), 5);
});

test("a premove waits for two rivals, and the picture of a variation shows that variation", async (t) => {
  const { players, url, state } = await chexs(["Ann", "Bo", "Cy"], { setup: EN_PASSANT });
  await play(players, "h2h4");
  const page = await open(t, url, { as: players[0] });
  await see(page, ".status", "Bo to move");
  for (const name of ["d8", "d7"]) await click(cell(page, name));
  await see(page, ".status", "Your premove");
  await play(players.slice(1), "a4b4 i2h3");
  await see(page, ".record", "Qd8–d7");
  for (const player of players.slice(1)) await player.ask({ type: "resign" });
  assert.deepEqual((await state()).moves.slice(0, 4), ["h2h4", "a4b4", "i2h3", "d8d7"]);

  await see(page, ".status", "Ann won");
  await page.keyboard.press("Home");
  await see(page, ".status", /Move 0 of \d · Ann to move/);
  await page.keyboard.type("mh8h6\n");
  await see(page, ".status", "Trying other moves · Bo to move");
  await press(page, "Download");
  const { text: picture } = await downloaded(page, () => press(page, "Picture of this position (SVG)"));
  assert.match(picture, /data-at="h6" data-piece="R"/);
  assert.doesNotMatch(picture, /data-at="h8"/);
  assert.match(picture, /<symbol id="piece-R"/);
});

test("en passant and a promotion are marked and put in words, and again after a reload", async (t) => {
  const { players, url } = await chexs(["Ann", "Bo", "Cy"], { setup: EN_PASSANT });
  const page = await open(t, url, { as: players[1] });
  await see(page, ".status", "Ann to move");
  await play(players, "h2h4 a4b4 i2h3 b6b7n");
  async function isExplained() {
    await see(page, ".record", "Promotes to a knight.");
    assert.deepEqual(await record(page), [
      "1h2–h4",
      "2a4–b4",
      "3i2×h3Takes a pawn of the white army en passant, on h4.",
      "4b6–b7=NPromotes to a knight.",
    ]);
    for (const mark of [".capture", ".en-passant"]) await see(page, `[data-move="i2h3"] ${mark}`);
    await see(page, '[data-move="b6b7n"] .promotion');
  }
  await isExplained();
  await page.reload();
  await isExplained();
});

test("a skipped turn is put in words, and again after a reload", async (t) => {
  const { players, url } = await chexs(["Ann", "Bo", "Cy"], { setup: SKIP });
  const page = await open(t, url, { as: players[2] });
  await move(page, "k3", "h6");
  await seeToast(page, "Ann has no legal move, and is skipped.");
  await page.reload();
  await see(page, ".record", "Ann has no legal move, and is skipped.");
  await see(page, ".status", /Bo to move.*Ann has no legal move/);
});

test("a kicked player is told, and cannot sit again even from another browser", async (t) => {
  const [ann, bo] = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat([ann, bo], { rules: { kind: "chexs", players: 3 } });
  const [host, kicked] = [
    await open(t, `#game=${code}`, { as: ann }),
    await open(t, `#game=${code}`, { as: bo }),
  ];
  await press(kicked, "Leave the seat");
  await press(kicked, "Take a seat");
  await press(host, "Remove Bo");
  await seeToast(kicked, "has removed you from your seat");
  await kicked.reload();
  await kicked.locator(".seating").getByText("has removed you from your seat").waitFor();
  assert.equal(await kicked.getByRole("button", { name: /Take a seat|Sit here/ }).count(), 0);

  const elsewhere = await open(t, `#game=${code}`, { as: bo });
  await press(elsewhere, "Take a seat");
  await seeToast(elsewhere, "has removed you");
  assert.deepEqual((await server.api(`games/${code}`)).seats.slice(1), [null, null]);
});
