// The real server, as a child process with a database of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export class Server {
  port = 0;
  /** What it has written to standard error. */
  log = "";
  #directory = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #child;

  get url() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** Starts it, on the same port and database as last time. @param {Record<string, string>} settings */
  async start(settings = {}) {
    const binary = process.env.HEXHALL_BIN;
    if (!binary) throw new Error("Set HEXHALL_BIN to the server's binary, such as ../target/debug/hexhall.");
    this.#directory ||= await mkdtemp(join(tmpdir(), "hexhall-web-"));
    const flags = ["--bind", `127.0.0.1:${this.port}`, "--database", "sqlite://hexhall.db"];
    const child = spawn(resolve(binary), ["serve", ...flags], { cwd: this.#directory, env: settings });
    await once(child, "spawn");
    this.#child = child;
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

  /** Waits for a line of the log. @param {RegExp} pattern */
  async logged(pattern) {
    while (!pattern.test(this.log)) await once(this.#child.stderr, "data");
    return pattern.exec(this.log);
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

  /** A REST route's answer. @param {string} path @param {object} [body] */
  async api(path, body) {
    const headers = { "Content-Type": "application/json" };
    const post = body && { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.url}api/v1/${path}`, post);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
}
