import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { Server, SOURCE } from "./server.js";

test("the packed package runs the manual's quick start", async (t) => {
  const server = await Server.start();
  t.after(() => server.remove());
  const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" });
  const workspace = join(SOURCE, "client_sample");
  const modules = join(server.folder, "node_modules");
  const installed = join(modules, "@farfield/client");
  await mkdir(installed, { recursive: true });
  // The build has run already, and other tests are reading what it made.
  const packed = run(
    join(workspace, "typescript"),
    "npm",
    "pack",
    "--silent",
    "--ignore-scripts",
    "--pack-destination",
    server.folder,
  );
  run(installed, "tar", "-xf", join(server.folder, packed.trim()), "--strip-components=1");
  const { dependencies } = JSON.parse(await readFile(join(installed, "package.json")));
  for (const name of Object.keys(dependencies)) {
    await mkdir(join(modules, name, ".."), { recursive: true });
    await symlink(join(workspace, "node_modules", name), join(modules, name));
  }

  const [, example] = /```js\n(.*?)```/s.exec(
    await readFile(join(SOURCE, "docs/client-typescript.md"), "utf8"),
  );
  assert.ok(example.includes('"http://localhost:7480"'));
  await writeFile(
    join(server.folder, "game.mjs"),
    example.replace("http://localhost:7480", server.url),
  );
  assert.match(run(server.folder, process.execPath, "game.mjs"), /^\d+ stars in view\n$/);
  assert.equal((await server.get("v1/find?name=Haven")).objects.length, 1);
});
