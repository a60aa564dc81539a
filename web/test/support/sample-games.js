// Games with something to see in every view.

import { hex, organise, PASSWORD, Player, play, seat } from "./player.js";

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
  const club = await addClubLife(server, six);
  const views = {
    lobby: "",
    ...club,
    ...Object.fromEntries(games.map(([name, code]) => [name, `game=${code}`])),
    opening: `game=${won}&ply=1`,
    history: "history&source=played",
    leaderboard: "leaderboard&provisional",
    profile: "player=Ann",
    account: "account",
    import: "import",
    chexsRules: "rules",
    hexRules: "rules=hex",
  };
  return { ann, views };
}

/** Makes Ann an admin with invitations, reports and tournaments. @param {import("./server.js").Server} server @param {Player[]} six */
async function addClubLife(server, six) {
  const [ann, bo, cyrus] = six;
  await server.run("admin", "grant", "Ann", "admin");
  const views = {};
  for (const [name, options] of Object.entries({
    swiss: { format: "swiss" },
    roundRobin: { format: "round_robin" },
    knockout: { format: "knockout" },
    tables: { format: "swiss", rules: { kind: "chexs", players: 3 } },
  })) {
    const players = name === "tables" ? six : six.slice(0, 5);
    const tournament = await organise(
      ann,
      { ...options, name: `Spring ${name}`, visibility: "unlisted" },
      players,
    );
    await tournament.start();
    await tournament.finishRound();
    await ann.rest("POST", `tournaments/${tournament.id}/pause`);
    views[name] = tournament.url.slice(1);
  }
  const overtime = { initial: 600, overtime: { periods: 3, seconds: 30 } };
  const asked = await bo.rest("POST", "games", {
    rules: { kind: "chexs", players: 4 },
    clock: overtime,
    players: [bo.id, ann.id, { bot: 1 }, null],
    event: "League",
  });
  const byoYomi = await seat(six, { rules: { kind: "chexs", players: 6 }, clock: overtime });
  const slow = await seat([bo, ann], hex(7, { per_move: 86400 }));
  await ann.ask({ type: "plan", game: slow, lines: [["c3", "d4", "e2", "b5"]] });
  await cyrus.ask({ type: "seek", rules: { kind: "chexs", players: 4 } });
  await cyrus.rest("POST", "reports", { player: "Bo", text: "He let his clock run down.", game: byoYomi });
  await ann.rest("PUT", `players/${cyrus.id}/mute`);
  return {
    ...views,
    asked: `game=${asked.code}`,
    byoYomi: `game=${byoYomi}`,
    slow: `game=${slow}`,
    challenge: "new&with=Bo&minutes=5&periods=3",
    tournaments: "tournaments",
    newTournament: "tournaments=new",
    inbox: "inbox",
    players: "players",
    rival: "player=Bo",
    members: "moderation",
    reports: "moderation=reports",
    log: "moderation=log",
    webhooks: "moderation=webhooks",
  };
}
