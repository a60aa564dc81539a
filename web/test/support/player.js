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

  /** @param {Api.Request} request */
  async ask(request) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ ...request, id }));
    const answer = await new Promise((resolve) => this.#asked.set(id, resolve));
    if (answer.type === "error") throw new Error(`${JSON.stringify(request)}: ${answer.message}`);
  }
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
