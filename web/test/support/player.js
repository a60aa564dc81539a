// Players without a browser, who set the scene for those with one.

import { once } from "node:events";
import WebSocket from "ws";

/** @typedef {import("./server.js").Server} Server */

export const PASSWORD = "correct horse";

export class Player {
  /** @type {Api.Session} */
  session;
  /** The last game that the server sent whole. @type {Api.State} */
  state;
  #socket;
  #lastId = 0;
  /** @type {Map<number, (answer: Api.Message) => void>} */
  #asked = new Map();

  /** @param {Server} server @param {string} name @param {string} [password] Registers the name. */
  static async arrive(server, name, password) {
    const session = await server.api("players", { name, password });
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/v1/ws`);
    await once(socket, "open");
    const player = new Player(session, socket);
    await player.ask({ type: "hello", token: session.token });
    return player;
  }

  /** @param {Api.Session} session @param {WebSocket} socket */
  constructor(session, socket) {
    this.session = session;
    this.#socket = socket;
    socket.on("message", (frame) => {
      const message = JSON.parse(String(frame));
      if (message.type === "state") this.state = message.state;
      this.#asked.get(message.id)?.(message);
    });
    // A server that is killed resets its connections.
    socket.on("error", () => {});
  }

  get id() {
    return this.session.player.id;
  }

  /** A REST route's answer, if it has one. @param {string} method @param {string} path @param {object} [body] */
  async rest(method, path, body) {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${this.session.token}` };
    const url = this.#socket.url.replace(/^ws(.*)ws$/, `http$1${path}`);
    const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }

  /** @param {Api.Request} request */
  async ask(request) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...request, id }));
    const answer = await new Promise((resolve) => this.#asked.set(id, resolve));
    if (answer.type === "error") throw new Error(`${JSON.stringify(request)}: ${answer.message}`);
  }
}

/** Registered players. @param {Server} server @param {string[]} names */
export async function members(server, ...names) {
  const all = [];
  for (const name of names) all.push(await Player.arrive(server, name, PASSWORD));
  return all;
}

/** Seats `players` in order at a new game, and returns its code. @param {Player[]} players @param {object} options */
export async function seat([host, ...others], options) {
  await host.ask({ type: "create", ...options });
  const { code } = host.state;
  for (const player of others) await player.ask({ type: "join", game: code });
  return code;
}

/** Has `players` take turns, from the first. @param {Player[]} players @param {string} moves With spaces between. */
export async function play(players, moves) {
  for (const [ply, move] of moves.split(" ").entries()) {
    await players[ply % players.length].ask({ type: "move", move, confirm: true });
  }
}

/** A game between two new guests, Ann and Bo. @param {Server} server @param {object} options Of `create`. @param {string} [moves] */
export async function duel(server, options, moves) {
  const [ann, bo] = [await Player.arrive(server, "Ann"), await Player.arrive(server, "Bo")];
  const code = await seat([ann, bo], options);
  if (moves) await play([ann, bo], moves);
  return { ann, bo, code, url: `#game=${code}`, state: () => server.api(`games/${code}`) };
}

/** The options of `create` for Hex. @param {number} size @param {object} [clock] */
export const hex = (size, clock) => ({ rules: { kind: "hex", size }, clock });

/** Creates a tournament of Hex, unless `options` say otherwise, and enters `players`. @param {Player} organiser @param {object} options @param {Player[]} players */
export async function organise(organiser, options, players) {
  const terms = { name: "Club night", ...hex(3, { initial: 3600 }), ...options };
  const { id } = await organiser.rest("POST", "tournaments", terms);
  for (const player of players) await player.rest("POST", `tournaments/${id}/players`, {});
  const read = () => organiser.rest("GET", `tournaments/${id}`);
  const running = async () => (await read()).games.filter(({ status }) => status === "playing");
  /** In each running game, all resign but the first of `players` who is in it. */
  async function finishRound() {
    for (const { id: game } of await running()) {
      const { seats } = await organiser.rest("GET", `games/${game}`);
      const seated = players.filter((player) => seats.some((other) => other.id === player.id));
      for (const player of seated.slice(1).reverse()) await player.ask({ type: "resign", game });
    }
  }
  const start = () => organiser.rest("POST", `tournaments/${id}/start`);
  return { id, url: `#tournament=${id}`, read, running, start, finishRound };
}
