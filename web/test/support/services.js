// Postgres and NATS for a cluster, as child processes that end with the test.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, freePort } from "./programs.js";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const run = promisify(execFile);

/** @param {import("node:test").TestContext} t @returns {Promise<string>} Its URL. */
export async function startPostgres(t) {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = versions.map((version) => join(DEBIAN_POSTGRES, version, "bin"));
  const cwd = await mkdtemp(join(tmpdir(), "hexhall-web-postgres-"));
  // Postgres refuses to run as root.
  const user = process.getuid() === 0 ? await idsOf("postgres") : undefined;
  if (user) await chown(cwd, user.uid, user.gid);
  const options = { cwd, env: { LC_ALL: "C" }, ...user };
  const setup = ["-D", ".", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"];
  await run(findProgram(["initdb"], folders), setup, options);

  const port = await freePort();
  const flags = ["-D", ".", "-h", "127.0.0.1", "-p", String(port), "-k", ""];
  const child = spawn(findProgram(["postgres"], folders), flags, options);
  t.after(async () => {
    await stop(child, "SIGQUIT");
    await rm(cwd, { recursive: true, force: true });
  });
  await logged(child, /ready to accept connections/);
  return `postgres://postgres@127.0.0.1:${port}/postgres`;
}

/** @param {import("node:test").TestContext} t @returns {Promise<string>} Its URL. */
export async function startNats(t) {
  const child = spawn(findProgram(["nats-server"], ["/usr/sbin"]), ["-a", "127.0.0.1", "-p", "-1"]);
  t.after(() => stop(child, "SIGKILL"));
  const [, address] = await logged(child, /client connections on (\S+).*Server is ready/s);
  return `nats://${address}`;
}

/** @param {string} user */
async function idsOf(user) {
  const id = async (flag) => Number((await run("id", [flag, user])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

/** Waits until a process's standard error matches. @param {import("node:child_process").ChildProcess} child @param {RegExp} pattern */
function logged(child, pattern) {
  let log = "";
  return new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => {
      log += text;
      if (pattern.test(log)) resolve(pattern.exec(log));
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error(`${child.spawnfile} did not start:\n${log}`)));
  });
}

/** @param {import("node:child_process").ChildProcess} child @param {NodeJS.Signals} signal */
async function stop(child, signal) {
  if (child.kill(signal)) await once(child, "exit");
}
