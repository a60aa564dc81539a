// The real server, as a child process with a database of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export class Server {
  port = 0;
  /** What it has written to standard error. */
  log = "";
  /** What `api` sends on a private server. @type {string | undefined} */
  key;
  #database;
  #directory = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #child;

  constructor(database = "sqlite://hexhall.db") {
    this.#database = database;
  }

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** Starts it, on the same port and database as last time. @param {Record<string, string>} settings */
  async start(settings = {}) {
    const binary = process.env.HEXHALL_BIN;
    if (!binary) throw new Error("Set HEXHALL_BIN to the server's binary, such as ../target/debug/hexhall.");
    this.#directory ||= await mkdtemp(join(tmpdir(), "hexhall-web-"));
    const flags = ["--bind", `127.0.0.1:${this.port}`, "--database", this.#database];
    const child = spawn(resolve(binary), ["serve", ...flags], { cwd: this.#directory, env: settings });
    await once(child, "spawn");
    this.#child = child;
    this.key = settings.HEXHALL_ACCESS_KEY;
    child.stderr.on("data", (text) => {
      this.log += text;
    });
    for await (const line of createInterface(child.stdout)) {
      if (!line.startsWith("listening on ")) continue;
      this.port = Number(line.split(":").at(-1));
      return this;
    }
    throw new Error(`The server did not start:\n${this.log}`);
  }

  /** Runs a `hexhall` command on its database, and returns what that prints. @param {string[]} command */
  async run(...command) {
    const flags = [...command, "--database", this.#database];
    const options = { cwd: this.#directory, env: {} };
    return (await promisify(execFile)(resolve(process.env.HEXHALL_BIN), flags, options)).stdout.trim();
  }

  /** Ends it without warning, as a crash would. */
  async kill() {
    if (this.#child?.kill("SIGKILL")) await once(this.#child, "exit");
  }

  /** Stops it answering while its connections stay open. */
  freeze() {
    this.#child?.kill("SIGSTOP");
  }

  thaw() {
    this.#child?.kill("SIGCONT");
  }

  async close() {
    await this.kill();
    if (this.#directory) await rm(this.#directory, { recursive: true, force: true });
  }

  /** A REST route's answer. @param {string} path @param {object | string} [body] @param {string} [bearer] */
  async api(path, body, bearer = this.key) {
    const headers = {
      "Content-Type": "application/json",
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
    };
    const post = body && { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
    const response = await fetch(`${this.url}api/v1/${path}`, { headers, ...post });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
}
