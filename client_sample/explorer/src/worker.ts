// The worker that generates chunks. build.js bundles it apart from the page's own script.

import { serveGenerators } from "@farfield/client";

/** farfield-generate.wasm, in gzip and then base64. */
declare const PACKED_WASM: string;

const packed = Uint8Array.from(atob(PACKED_WASM), (letter) => letter.charCodeAt(0));
const wasm = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
serveGenerators(self, new Response(wasm));
