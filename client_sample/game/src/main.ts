// What scripts/game runs.

import { createHmac } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { startBackend } from "./backend/server.js";
import { Bot } from "./bots/bot.js";
import { runTrial } from "./bots/trial.js";
import { Desk } from "./desk.js";
import { Ship } from "./ship.js";
import { World } from "./world.js";

const USAGE = `Colonies, a small game on Farfield.

scripts/game [--port N] [--data DIR]
  Serves it on this machine until Ctrl-C: the page on port N (7470), and the world on the next.
  The world is kept in DIR (build/colonies).

scripts/game --bots N [--seconds S]
  Has 2 to 200 bots play a throwaway world for S seconds (30), and kills its server once.
  Exits with 0 only if no cheat worked and the books balance.`;
const BUILD = resolve(process.env.FARFIELD_BUILD ?? "build");
const NEIGHBOURS = ["Bot Amber", "Bot Flint", "Bot Juniper"];
const NEIGHBOURS_REST_MS = 1500;

function fail(error: unknown, status = 1): never {
  console.error(`game: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(status);
}

function whole(flag: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  fail(`--${flag} takes a whole number from ${least} to ${most}, not ${JSON.stringify(text)}`, 2);
}

const worldIn = (folder: string): World => new World(join(BUILD, "bin/farfield"), folder, fail);

function onInterrupt(end: () => void): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, end);
}

async function serve(folder: string, port: number): Promise<void> {
  const world = worldIn(folder);
  onInterrupt(() => void world.stop("SIGTERM").then(() => process.exit(0)));
  // A fixed port lets an open page find the world again after a restart.
  await world.start(port && port + 1);
  const { secret } = world;
  const { address } = await startBackend(world.address, secret, port);
  for (const name of NEIGHBOURS) {
    const password = createHmac("sha256", secret).update(name).digest("hex");
    const ship = await Ship.launch(await Desk.signIn(address, name, password));
    new Bot(ship, NEIGHBOURS_REST_MS).play().catch(fail);
  }
  console.log(`Play Colonies at ${address}/\nIts world is kept in ${folder}. Ctrl-C stops it.`);
}

async function tryOut(bots: number, seconds: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "colonies-"));
  const [world, untouched] = [worldIn(join(folder, "world")), worldIn(join(folder, "untouched"))];
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  onInterrupt(() => fail("interrupted", 130));
  const findings = await runTrial(world, untouched, bots, seconds);
  for (const { sound, text } of findings) console.log(`${sound ? "ok    " : "FAILED"} ${text}`);
  if (!findings.every(({ sound }) => sound)) fail("the trial failed");
  console.log("No cheat worked, and the books balance.");
}

function readFlags(): Partial<
  Record<"bots" | "seconds" | "port" | "data", string> & { help: boolean }
> {
  const text = { type: "string" } as const;
  const help = { type: "boolean", short: "h" } as const;
  try {
    return parseArgs({ options: { bots: text, seconds: text, port: text, data: text, help } })
      .values;
  } catch (error) {
    fail(`${(error as Error).message}\n\n${USAGE}`, 2);
  }
}

const { bots, seconds, port, data, help } = readFlags();
if (help) console.log(USAGE);
else if (bots === undefined && seconds === undefined)
  serve(data ?? join(BUILD, "colonies"), whole("port", port ?? "7470", 0, 65534)).catch(fail);
else if (bots !== undefined && port === undefined && data === undefined)
  tryOut(whole("bots", bots, 2, 200), whole("seconds", seconds ?? "30", 1, 86400)).catch(fail);
else fail(`--seconds needs --bots, which takes neither --port nor --data\n\n${USAGE}`, 2);
