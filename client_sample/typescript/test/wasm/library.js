// These tests need farfield-generate.wasm, so scripts/build-libraries runs them, and ctest does not.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { FARFIELD, OPERA } from "../server.js";

export const WASM = readFileSync(join(FARFIELD, "../../lib/farfield-generate.wasm"));

const folder = mkdtempSync(join(tmpdir(), "farfield-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const settings = join(folder, "opera.toml");
writeFileSync(settings, `secret_seed = "known only to the server"\n${readFileSync(OPERA[1])}`);
/** A world that hides things needs a second seed before clients may generate it. */
export const SECRET_OPERA = ["--config", settings];
