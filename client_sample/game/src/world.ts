// A Farfield server, as a child of this process.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const CONFIG = fileURLToPath(new URL("world.toml", import.meta.url));
// Those variables could aim it at another world.
const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("FARFIELD_")),
);

export class World {
  /** For HTTP and WebSocket. It stays the same across a restart. */
  address = "";
  #child: ChildProcess | undefined;

  /** `onDeath` hears of a server that ends unasked. */
  constructor(
    private readonly program: string,
    private readonly folder: string,
    private readonly onDeath: (why: Error) => void,
  ) {
    process.on("exit", () => this.#child?.kill());
  }

  /** What its tokens are signed with. */
  get secret(): string {
    const command = ["token", "--data", this.folder, "--show-secret"];
    return execFileSync(this.program, command, { env: ENVIRONMENT }).toString().trim();
  }

  /** By default on the port that it had, or at first on any. */
  async start(port = this.address ? Number(new URL(this.address).port) : 0): Promise<void> {
    const flags = ["--data", this.folder, "--config", CONFIG, "--anonymous", "none"];
    const ports = ["--bind", "127.0.0.1", "--port", "0", "--http-port", String(port)];
    const child = spawn(this.program, ["serve", ...flags, ...ports, "--log-level", "error"], {
      env: ENVIRONMENT,
      stdio: ["ignore", "pipe", "inherit"],
      // So that Ctrl-C reaches only this process, which then stops it.
      detached: true,
    });
    this.#child = child;
    await once(child, "spawn");
    child.on("exit", (status, signal) => {
      if (this.#child === child)
        this.onDeath(new Error(`the server ended with ${signal ?? String(status)}`));
    });
    const [line] = (await once(createInterface(child.stdout), "line")) as [string];
    this.address = `http://${(JSON.parse(line) as { http: string }).http}`;
  }

  async stop(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (child?.kill(signal)) await once(child, "exit");
  }
}
