// Bundles the game into a folder: main.mjs for Node.js, and beside it the page and the world's settings.
// Usage: build.js [FOLDER]

import { copyFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const outdir = resolve(process.argv[2] ?? join(here, "dist"));
const common = { absWorkingDir: here, outdir, bundle: true, format: "esm", target: "es2022" };

await build({
  ...common,
  entryPoints: ["src/main.ts"],
  outExtension: { ".js": ".mjs" },
  platform: "node",
  // The package ws is CommonJS.
  banner: {
    js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);',
  },
});
await build({
  ...common,
  entryPoints: ["src/page/page.ts", "src/page/page.css"],
  loader: { ".woff2": "dataurl" },
});
for (const file of ["src/page/index.html", "world.toml"])
  await copyFile(join(here, file), join(outdir, basename(file)));
