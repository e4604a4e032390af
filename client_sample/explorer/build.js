// Bundles the explorer as one page that holds its script, styles and font.
// Usage: build.js [FILE [WASM]]. With farfield-generate.wasm, the page holds that too.

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const out = resolve(process.argv[2] ?? join(here, "dist/explorer.html"));
const wasm = process.argv[3];

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["src/main.ts", "src/style/main.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  loader: { ".woff2": "dataurl", ".png": "empty", ".glsl": "text" },
});
const [script, style] = [".js", ".css"].map(
  (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text,
);

// The page keeps it as inert text, until a server lets it generate.
async function workerScript() {
  const packed = gzipSync(await readFile(wasm), { level: 9 }).toString("base64");
  const worker = await build({
    absWorkingDir: here,
    entryPoints: ["src/worker.ts"],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    legalComments: "none",
    define: { PACKED_WASM: JSON.stringify(packed) },
  });
  return worker.outputFiles[0].text;
}

async function notice(folder) {
  const { name, license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} (${license})\n\n${file ? await readFile(join(folder, file), "utf8") : ""}`;
}
const packages = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
const notices = await Promise.all([...new Set(packages)].map((path) => notice(join(here, path))));

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const forWorker = wasm ? " 'wasm-unsafe-eval'; worker-src blob:" : "";
const parts = {
  policy: `default-src 'none'; script-src ${hash(script)}${forWorker}; style-src ${hash(style)}; connect-src 'self'; img-src 'self' data: blob:; font-src data:; base-uri 'none'; form-action 'none'`,
  style: `<style>${style}</style>`,
  script: `<script type="module">${script}</script>`,
  generators: wasm
    ? `<script type="text/plain" id="generators">${await workerScript()}</script>`
    : "",
  notices: `<!--\n${notices.join("\n\n").replace(/-{2,}/g, "-")}\n-->`,
};
const template = await readFile(join(here, "src/index.html"), "utf8");
await mkdir(dirname(out), { recursive: true });
await writeFile(
  out,
  template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
);
