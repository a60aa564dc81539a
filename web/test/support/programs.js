// Finding the programs that the tests run, and ports for them.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

/** @param {string[]} names @param {string[]} alsoIn Directories to try after those of the PATH. */
export function findProgram(names, alsoIn = []) {
  const found = [...(process.env.PATH ?? "").split(delimiter), ...alsoIn]
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find(existsSync);
  if (!found) throw new Error(`These tests need ${names.join(" or ")} on the PATH.`);
  return found;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
