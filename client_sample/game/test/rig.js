// The game, built afresh and run as scripts/game runs it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { Client, middleOf } from "@farfield/client";

import { eventually, FARFIELD, SOURCE } from "../../typescript/test/server.js";

const scratch = mkdtempSync(join(tmpdir(), "colonies-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
const built = join(scratch, "built");
execFileSync(process.execPath, [join(SOURCE, "client_sample/game/build.js"), built]);

export const newFolder = () => mkdtempSync(join(scratch, "run-"));

/** Each of `breaks` is a piece of the program's text, and what to put in its place. */
export function start(flags, breaks = []) {
  const main = join(newFolder(), "main.mjs");
  cpSync(built, dirname(main), { recursive: true });
  let text = readFileSync(main, "utf8");
  for (const [sound, broken] of breaks) {
    if (text.split(sound).length !== 2) throw new Error(`The game does not once have: ${sound}`);
    text = text.replace(sound, () => broken);
  }
  writeFileSync(main, text);
  const env = { ...process.env, FARFIELD_BUILD: dirname(dirname(FARFIELD)) };
  const child = spawn(process.execPath, [main, ...flags], { env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  return { child, ended: once(child, "close").then(([status]) => ({ status, output })) };
}

export async function post(url, body, token = "") {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const response = await fetch(url, { method: "POST", headers, body: text });
  return { status: response.status, ...(await response.json()) };
}

/** It has no bots, so that nothing happens but what the test does. */
export async function serve(t, data = newFolder()) {
  const alone = ["for (const name of NEIGHBOURS)", "for (const name of [])"];
  const { child, ended } = start(["--port", "0", "--data", data], [alone]);
  const stop = () => (child.kill(), ended);
  t.after(stop);
  const [line] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    ended.then(({ output }) => Promise.reject(new Error(`The game ended: ${output}`))),
  ]);
  const url = /http\S+/.exec(line)[0];
  const { world } = await post(`${url}sign-in`, { name: "Witness", password: "sesame" });
  const token = execFileSync(FARFIELD, ["token", "--data", data, "--player=root", "--role=admin"]);
  const admin = new Client({ server: world, token: token.toString().trim() });
  t.after(() => admin.close());
  const shipOf = async (player) => (await admin.locate({ player })).entities[0];
  return { url, data, stop, admin, shipOf };
}

/** A rich deposit that has dry land and no other to its east; and a tile of water. */
export async function survey(admin) {
  const { landing } = await admin.surface({ planet: "spawn" });
  admin.setView({ surface: { planet: "spawn", distanceTiles: 128 } });
  await eventually(() => admin.viewComplete);
  const near = ({ x, y }, side) =>
    Array.from({ length: side ** 2 }, (_, i) => ({
      x: x + (i % side) - (side >> 1),
      y: y + Math.floor(i / side) - (side >> 1),
    }));
  const isWet = ({ x, y }) => admin.tileAt(x, y).ground === "water";
  const filter = { where: "kind = deposit and property.ore > 60" };
  const deposit = (await admin.nearest({ planet: "spawn", filter, count: 30 })).find((found) => {
    const { x, y } = middleOf(found);
    const isFree = (tile) => admin.onTile(tile.x, tile.y).every(({ id }) => id === found.id);
    return near({ x: x + 5, y: y - 1 }, 9).every((tile) => !isWet(tile) && isFree(tile));
  });
  return { deposit, water: near(landing, 128).find(isWet) };
}
