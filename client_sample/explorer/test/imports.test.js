import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { SOURCE } from "../../typescript/test/server.js";

const ROOT = join(SOURCE, "client_sample/explorer/src");

function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(file, "utf8"))
    .importedFiles.filter(({ fileName }) => /^\..*\.js$/.test(fileName))
    .map(({ fileName }) => join(dirname(file), fileName.replace(/js$/, "ts")));
}

test("the explorer's imports go one way, those of types included", () => {
  const [done, cycles] = [new Set(), []];
  const walk = (file, path) => {
    const here = [...path, relative(ROOT, file)];
    if (path.includes(here.at(-1))) cycles.push(here.join(" > "));
    else if (!done.has(file)) importsOf(file).forEach((next) => walk(next, here));
    done.add(file);
  };
  walk(join(ROOT, "main.ts"), []);
  assert.ok(done.has(join(ROOT, "flight/flight_view.ts")));
  assert.deepEqual(cycles, []);
});
