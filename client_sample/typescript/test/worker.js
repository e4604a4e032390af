import { serveGenerators } from "@farfield/client";

/** Node has no Worker of a browser's kind, but its ports pass messages in the same way. */
export function workerOnThisThread(wasm) {
  const { port1, port2 } = new MessageChannel();
  serveGenerators(port2, wasm);
  return Object.assign(port1, { terminate: () => port1.close() });
}
