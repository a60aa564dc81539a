// A Hexhall client that challenges a built-in bot to a game of Hex, plays at random, and prints the record.
//
// Usage: node client.mjs http://127.0.0.1:8080    (Node.js 22, or 20 with --experimental-websocket)
// It plays as the player whose token is in HEXHALL_TOKEN, or else as a guest, with HEXHALL_ACCESS_KEY on a private server.

const server = process.argv[2] ?? "http://127.0.0.1:8080";
const SIZE = 5;
const free = new Set(
  Array.from({ length: SIZE * SIZE }, (_, n) => `${"abcde"[n % SIZE]}${Math.floor(n / SIZE) + 1}`),
);

const socket = new WebSocket(`${server.replace("http", "ws")}/api/v1/ws`);
let token = process.env.HEXHALL_TOKEN;

/** @param {object} request */
function send(request) {
  socket.send(JSON.stringify(request));
}

/** Your own ideas go here. @param {number} ply How many moves have been played. */
function move(ply) {
  send({ type: "move", move: [...free][Math.floor(Math.random() * free.size)], ply });
}

/** @param {string} why */
function fail(why) {
  console.error(why);
  process.exit(1);
}

socket.onerror = () => fail(`cannot reach ${server}`);
socket.onopen = () => send({ type: "hello", name: "Random", token, key: process.env.HEXHALL_ACCESS_KEY });
socket.onmessage = async ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "welcome") {
    token = message.token;
    send({
      type: "create",
      rules: { kind: "hex", size: SIZE, swap: "none" },
      players: [message.player.id, { bot: 1 }],
    });
  } else if (message.type === "state") {
    move(0);
  } else if (message.type === "moved") {
    free.delete(message.move);
    if (message.turn === 0) move(message.ply + 1);
  } else if (message.type === "ended") {
    const headers = { authorization: `Bearer ${token}` };
    console.log(await (await fetch(`${server}/api/v1/games/${message.game}/sgf`, { headers })).text());
    socket.close();
  } else if (message.type === "error") {
    fail(message.message);
  }
};
