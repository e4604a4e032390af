// A real server for the tests. ctest sets FARFIELD_BUILD.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const SOURCE = fileURLToPath(new URL("../../..", import.meta.url));
export const FARFIELD = join(process.env.FARFIELD_BUILD ?? join(SOURCE, "build"), "bin/farfield");
/** The flags for a world with realms, traits and sites. */
export const OPERA = ["--config", join(SOURCE, "worlds/opera.toml")];
// Only a failing test ever waits this long.
export const PATIENCE_MS = 90_000 * Number(process.env.TEST_SLOWNESS ?? 1);
// These would aim a test's programs at the developer's own world.
for (const name of ["DATA", "DATABASE", "CONFIG", "BIND"]) delete process.env[`FARFIELD_${name}`];

export class Server {
  port = "0";

  static async start(...flags) {
    const server = new Server();
    server.folder = await mkdtemp(join(tmpdir(), "farfield-"));
    await server.start(...flags);
    return server;
  }

  /**
   * After a `kill`, it comes back at the same address with the same world. A client with no token
   * is an admin, unless the flags say otherwise.
   */
  async start(...flags) {
    const where = ["--data", join(this.folder, "world"), "--port", "0", "--http-port", this.port];
    const role = flags.includes("--anonymous") ? [] : ["--anonymous", "admin"];
    this.process = spawn(FARFIELD, ["serve", ...where, ...role, ...flags]);
    let errors = "";
    this.process.stderr.on("data", (text) => (errors += text));
    this.ended = once(this.process, "close");
    for await (const line of createInterface(this.process.stdout)) {
      this.addresses = JSON.parse(line);
      this.url = `http://${this.addresses.http}/`;
      this.port = new URL(this.url).port;
      return;
    }
    await this.ended;
    throw new Error(`The server did not start: ${errors}`);
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.ended;
  }

  async remove() {
    await this.kill();
    await rm(this.folder, { recursive: true });
  }

  token(player, ...flags) {
    const command = ["token", "--data", join(this.folder, "world"), "--player", player, ...flags];
    return execFileSync(FARFIELD, command).toString().trim();
  }

  async get(path) {
    return (await fetch(this.url + path, { headers: this.#admin() })).json();
  }

  /** Stores a batch of edits, given in their JSON form, as another player would. */
  async edit(...edits) {
    const body = JSON.stringify({ edit_id: randomUUID(), edits });
    const headers = { ...this.#admin(), "Content-Type": "application/json" };
    const response = await fetch(`${this.url}v1/edits`, { method: "POST", headers, body });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error.message);
    return answer;
  }

  #admin() {
    this.adminToken ??= this.token("root", "--role=admin");
    return { Authorization: `Bearer ${this.adminToken}` };
  }
}

export async function eventually(condition) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(25)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`This never came true: ${condition}`);
}
