const NOT_SUPPORTED = 58;

/** The system that the generators run on: no files, no clock and no environment. */
export function wasiOver(memory: () => WebAssembly.Memory): WebAssembly.Imports {
  return {
    env: { emscripten_notify_memory_growth: () => undefined },
    wasi_snapshot_preview1: {
      environ_sizes_get(...pointers: number[]): number {
        for (const pointer of pointers) new DataView(memory().buffer).setUint32(pointer, 0);
        return 0;
      },
      environ_get: () => 0,
      fd_close: () => NOT_SUPPORTED,
    },
  };
}
