// Games with something to see in every view.

import { PASSWORD, Player, play, seat } from "./player.js";

/** Armies that are taken over, contested, in check and abandoned. */
const TROUBLE = {
  armies: [
    { owner: 0, pieces: { f1: "K", f5: "R", e3: "P" } },
    { owner: 0, pieces: { f9: "K", g9: "P" }, checked_by: [2], contested: true },
    { owner: 2, pieces: { l6: "K", c6: "R", k5: "P" } },
  ],
};

export const ANNOTATED_SGF = `(;FF[4]GM[11]SZ[7]PB[Piet]PW[John]EV[Spring <b>Cup</b>]RO[3]PC[Oslo]GC[A friendly game]
  TM[300]OT[fischer 5 capped 600];B[c3]C[A modest start](;W[d4];B[e2])(;W[b5]C[Too slow](;B[d2])(;B[f1])))`;

/** Fills a server with games, and returns a member with the fragments of the views as she sees them. @param {import("./server.js").Server} server */
export async function addSampleGames(server) {
  const pair = [await Player.arrive(server, "Ann", PASSWORD), await Player.arrive(server, "Bo", PASSWORD)];
  const six = [...pair];
  for (const name of ["Cyrus", "Dagny", "Émile", "A rather long name, as names go"]) {
    six.push(await Player.arrive(server, name));
  }
  const [ann, bo] = pair;
  const clock = { initial: 3600, increment: 5 };
  let won = "";
  for (const players of [pair, pair, [bo, ann], pair]) {
    won = await seat(players, { rules: { kind: "hex", size: 4 }, rated: true, clock });
    await play(players, "c1 b2 c2 c3 b3 a3 b4");
  }
  const swap = await seat([bo, ann], { rules: { kind: "hex", size: 11 }, clock });
  await play([bo], "c2");
  await bo.ask({ type: "chat", text: "Good luck!" });
  await bo.ask({ type: "offer", what: "takeback" });
  const large = await seat(pair, { rules: { kind: "hex", size: 53 } });
  await play(pair, "aa27 d4 ax50 z30");
  const trouble = await seat(six.slice(0, 3), { rules: { kind: "chexs", setup: TROUBLE } });
  const crowd = await seat(six, { rules: { kind: "chexs", players: 6 }, clock });
  await six[3].ask({ type: "resign" });
  const hosting = await seat([ann], { rules: { kind: "chexs", players: 3 } });
  const invited = await seat([bo], { rules: { kind: "hex", size: 13 }, clock: { per_move: 86400 } });
  await seat(six.slice(2, 4), { rules: { kind: "chexs", players: 2 } });
  const [{ code: annotated }] = (await server.api("import", ANNOTATED_SGF, ann.session.token)).games;
  const games = Object.entries({ annotated, won, swap, large, trouble, crowd, hosting, invited });
  const views = {
    lobby: "",
    ...Object.fromEntries(games.map(([name, code]) => [name, `game=${code}`])),
    opening: `game=${won}&ply=1`,
    history: "history&source=played",
    leaderboard: "leaderboard",
    profile: "player=Ann",
    account: "account",
    import: "import",
    chexsRules: "rules",
    hexRules: "rules=hex",
  };
  return { ann, views };
}
