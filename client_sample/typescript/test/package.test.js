// Each way of installing the library, into a game outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Server, SOURCE } from "./server.js";

const WORKSPACE = join(SOURCE, "client_sample");
const SOURCES = [
  ...["package.json", ".gitignore", "LICENSE", "README.md", "proto"],
  ...[".gitignore", ".npmrc", "package.json", "package-lock.json", "tsconfig.base.json"]
    .concat("typescript", "explorer/package.json", "game/package.json")
    .map((path) => `client_sample/${path}`),
];
const BUILT = ["dist", "gen", "node_modules"];

const manifest = async (folder) => JSON.parse(await readFile(join(folder, "package.json")));
const env = { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false" };
const run = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, env, encoding: "utf8", stdio: "pipe" });

// Of the working tree, and apart from it, since other tests are reading what the build made there.
async function freshClone(folder) {
  for (const path of SOURCES) {
    const filter = (from) => !BUILT.includes(basename(from));
    await cp(join(SOURCE, path), join(folder, path), { recursive: true, filter });
  }
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  run(folder, "git", "init");
  run(folder, "git", "add", ".");
  run(folder, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "-m", "All");
}

function pack(folder, into) {
  const words = ["pack", "--silent", "--ignore-scripts", "--pack-destination", into];
  return join(
    into,
    run(folder, "npm", ...words)
      .trim()
      .split("\n")
      .at(-1),
  );
}

test("the manual's quick start runs", async (t) => {
  const server = await Server.start();
  t.after(() => server.remove());
  const clone = join(server.folder, "farfield");
  await freshClone(clone);
  const manual = await readFile(join(SOURCE, "docs/client-typescript.md"), "utf8");
  const [, example] = /```js\n(.*?)```/s.exec(manual);
  assert.ok(example.includes('"http://localhost:7480"'));

  const ways = {
    "a git URL": () => `git+${pathToFileURL(clone)}`,
    "the root of a clone": () => clone,
    "the root packed": () => pack(clone, server.folder),
    "the workspace packed": () => pack(join(WORKSPACE, "typescript"), clone),
  };
  for (const [way, source] of Object.entries(ways)) {
    await t.test(`from ${way}`, async () => {
      const game = join(server.folder, way);
      await mkdir(game);
      await writeFile(join(game, "package.json"), "{}");
      run(game, "npm", "install", source());
      const script = example.replace("http://localhost:7480", server.url).replace("Haven", way);
      await writeFile(join(game, "game.mjs"), script);
      assert.match(run(game, process.execPath, "game.mjs"), /^\d+ stars in view\n$/);
      const { objects } = await server.get(`v1/find?name=${encodeURIComponent(way)}`);
      assert.equal(objects.length, 1);
      const installed = join(game, "node_modules/@farfield/client");
      const { types } = (await manifest(installed)).exports["."];
      assert.match(await readFile(join(installed, types), "utf8"), /\bClient\b/);
    });
  }
});

test("the root's manifest is the library's, with other paths", async () => {
  const root = JSON.stringify(await manifest(SOURCE)).replaceAll("client_sample/typescript/", "");
  const library = await manifest(join(WORKSPACE, "typescript"));
  const building = { scripts: {}, devDependencies: {} };
  assert.deepEqual({ ...JSON.parse(root), ...building }, { ...library, ...building });
});
