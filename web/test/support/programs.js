// Finding the programs that the tests run.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** @param {string[]} names @param {string[]} alsoIn Directories to try after those of the PATH. */
export function findProgram(names, alsoIn = []) {
  const found = [...(process.env.PATH ?? "").split(delimiter), ...alsoIn]
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find(existsSync);
  if (!found) throw new Error(`These tests need ${names.join(" or ")} on the PATH.`);
  return found;
}
