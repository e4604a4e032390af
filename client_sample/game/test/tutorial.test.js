// Follows docs/tutorial.md: saves each listing, runs each command, and compares what it prints.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { FARFIELD, PATIENCE_MS, SOURCE } from "../../typescript/test/server.js";

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

test("the tutorial's code does what the tutorial says", async (t) => {
  const text = await readFile(join(SOURCE, "docs/tutorial.md"), "utf8");
  const blocks = [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, type, body]) => ({
    type,
    body,
  }));
  const cwd = await mkdtemp(join(tmpdir(), "tutorial-"));
  // In place of `npm install`, which package.test.js covers.
  await symlink(join(SOURCE, "client_sample/node_modules"), join(cwd, "node_modules"));
  const [worldPort, backendPort] = await freePorts(2);
  const env = {
    ...process.env,
    PATH: `${dirname(FARFIELD)}:${dirname(process.execPath)}:${process.env.PATH}`,
    FARFIELD_LOG_LEVEL: "error",
    FARFIELD_PORT: "0",
    FARFIELD_HTTP_PORT: String(worldPort),
    WORLD: `http://127.0.0.1:${worldPort}`,
    BACKEND: `http://127.0.0.1:${backendPort}`,
  };

  const running = new Map();
  async function kill(name) {
    const child = running.get(name);
    // Bash gives its place to a lone command, so this is that program.
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }
  t.after(async () => {
    await Promise.all([...running.keys()].map(kill));
    await rm(cwd, { recursive: true });
  });
  async function leaveRunning(command) {
    const name = command.startsWith("farfield serve") ? "server" : "backend";
    await kill(name);
    const child = spawn("bash", ["-c", command.trim()], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    running.set(name, child);
    const [said] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
    assert.match(String(said), /127\.0\.0\.1/, command);
  }

  let compared = 0;
  for (const [i, { type, body }] of blocks.entries()) {
    if (type === "js" || type === "toml") {
      await writeFile(join(cwd, /^(?:\/\/|#) ([\w.]+)\n/.exec(body)[1]), body);
    } else if (type === "sh" && blocks[i + 1]?.type === "text") {
      const options = { cwd, env, timeout: PATIENCE_MS };
      const { stdout } = await promisify(execFile)("bash", ["-c", body.trim()], options);
      assert.equal(stdout, blocks[i + 1].body);
      ++compared;
    } else if (type === "sh") {
      await leaveRunning(body);
    }
  }
  assert.equal(compared, 4);
});
