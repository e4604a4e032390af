// Calls into farfield-generate.wasm: its memory, its errors, its handles and its tables.

import { asFarfieldError, FarfieldError } from "../error.js";
import { ErrorCode } from "../gen/farfield/v1/world_pb.js";
import type { Table } from "./tables.js";
import { wasiOver } from "./wasi.js";

/** That of the farfield/generate.h which this binds. */
export const FF_VERSION = 1;

type Wasm = BufferSource | Response | WebAssembly.Module;
export type WasmSource = Wasm | Promise<Wasm>;

// Text and bytes are passed as pointers to copies, and `undefined` as NULL.
type Argument = number | string | Uint8Array | undefined;
type Name = `ff_${string}` | "malloc" | "free" | "_initialize";

// By ff_status, and by ff_type.
const CODES = [
  ErrorCode.UNSPECIFIED,
  ErrorCode.INVALID_ARGUMENT,
  ErrorCode.NOT_FOUND,
  ErrorCode.TOO_LARGE,
  ErrorCode.UNSUPPORTED,
  ErrorCode.TOO_LARGE,
];
const ARRAYS = [undefined, Uint8Array, Int32Array, Float32Array, Float64Array];
const TEXT = 5;
const PROPERTY = "properties.";

const collector = new FinalizationRegistry<() => void>((free) => free());

async function compile(wasm: Wasm): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (!(wasm instanceof Response)) return WebAssembly.compile(wasm);
  if (!wasm.ok) throw new Error(`${wasm.url} answered ${wasm.status}`);
  // Compiling as it streams would fail wherever a host does not know the file's type.
  return WebAssembly.compile(await wasm.arrayBuffer());
}

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export class Library {
  readonly version: number;
  readonly #decoder = new TextDecoder();
  // Two words, for what a call gives.
  readonly #out: number;

  private constructor(private readonly exports: WebAssembly.Exports) {
    this.version = this.call("ff_version");
    if (this.version < FF_VERSION) throw new Error(`it has version ${this.version}`);
    this.#out = this.call("malloc", 8);
  }

  static async load(wasm: WasmSource): Promise<Library> {
    try {
      const wasi = wasiOver(() => exports.memory as WebAssembly.Memory);
      const { exports }: WebAssembly.Instance = await WebAssembly.instantiate(
        await compile(await wasm),
        wasi,
      );
      if (!exports.ff_version) throw new Error("it is another module");
      (exports._initialize as () => void)();
      return new Library(exports);
    } catch (error) {
      const why = `farfield-generate.wasm did not load: ${asFarfieldError(error).message}`;
      throw new FarfieldError(ErrorCode.UNSUPPORTED, why);
    }
  }

  /** For a function that cannot fail. */
  call(name: Name, ...numbers: number[]): number {
    return (this.exports[name] as (...numbers: number[]) => number)(...numbers) >>> 0;
  }

  open(name: Name, freeing: Name, given: Argument[]): Handle {
    return new Handle(this, this.#ask(name, [...given, this.#out]), freeing);
  }

  bytes(name: Name, given: Argument[]): Uint8Array {
    const start = this.#ask(name, [...given, this.#out, this.#out + 4]);
    return new Uint8Array(this.#memory, start, this.#word(this.#out + 4)).slice();
  }

  table(name: Name, given: Argument[]): Table {
    const table = this.#ask(name, [...given, this.#out]);
    try {
      const rows = this.call("ff_table_rows", table);
      const [columns, properties]: [[string, unknown][], [string, unknown][]] = [[], []];
      for (let i = 0; i < this.call("ff_table_columns", table); ++i) {
        const pointer = this.call("ff_table_column_name", table, i);
        const [column, values] = [this.#text(pointer), this.#column(table, pointer, rows)];
        if (column.startsWith(PROPERTY)) properties.push([column.slice(PROPERTY.length), values]);
        else columns.push([camelCase(column), values]);
      }
      return {
        ...Object.fromEntries(columns),
        rows,
        properties: Object.fromEntries(properties),
      } as Table;
    } finally {
      this.call("ff_table_free", table);
    }
  }

  // Any call may grow the memory, and so replace this.
  get #memory(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  #word(pointer: number): number {
    return new DataView(this.#memory).getUint32(pointer, true);
  }

  #text(pointer: number): string {
    const bytes = new Uint8Array(this.#memory, pointer);
    return this.#decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  // Nothing, for a type that a later version has added.
  #column(table: number, name: number, rows: number): unknown {
    const type = this.call("ff_table_column_type", table, name);
    const start = this.call("ff_table_column", table, name, type);
    if (type === TEXT)
      return Array.from(new Uint32Array(this.#memory, start, rows), (text) => this.#text(text));
    const Values = ARRAYS[type];
    return Values && new Values(this.#memory, start, rows).slice();
  }

  // Calls a function that returns an ff_status, and gives the first word of its output.
  #ask(name: Name, given: Argument[]): number {
    const copies: number[] = [];
    try {
      const numbers = given.map((value = 0) => {
        if (typeof value === "number") return value;
        const copy = this.#copy(value);
        copies.push(copy);
        return copy;
      });
      const status = this.call(name, ...numbers);
      if (status === 0) return this.#word(this.#out);
      const why = this.#text(this.call("ff_last_error"));
      throw new FarfieldError(CODES[status] ?? ErrorCode.INTERNAL, why);
    } finally {
      for (const copy of copies) this.call("free", copy);
    }
  }

  #copy(value: string | Uint8Array): number {
    const bytes = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
    const pointer = this.call("malloc", bytes.length);
    if (pointer === 0) throw new FarfieldError(ErrorCode.TOO_LARGE, "out of memory");
    new Uint8Array(this.#memory).set(bytes, pointer);
    return pointer;
  }
}

/** A world, a planet or a stream, which is the first argument of each call on it. */
export class Handle {
  #free: (() => void) | undefined;

  constructor(
    private readonly library: Library,
    private readonly pointer: number,
    freeing: Name,
  ) {
    this.#free = () => void library.call(freeing, pointer);
    collector.register(this, this.#free, this);
  }

  open(name: Name, freeing: Name, ...given: Argument[]): Handle {
    return this.library.open(name, freeing, this.#first(given));
  }

  bytes(name: Name, ...given: Argument[]): Uint8Array {
    return this.library.bytes(name, this.#first(given));
  }

  table(name: Name, ...given: Argument[]): Table {
    return this.library.table(name, this.#first(given));
  }

  /** For a table of one row. */
  row(name: Name): unknown {
    const entries = Object.entries(this.table(name)) as [string, ArrayLike<unknown> | undefined][];
    return Object.fromEntries(
      entries.flatMap(([column, values]) => (values?.length ? [[column, values[0]]] : [])),
    );
  }

  free(): void {
    collector.unregister(this);
    this.#free?.();
    this.#free = undefined;
  }

  #first(given: Argument[]): Argument[] {
    if (!this.#free) throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, "it has been freed");
    return [this.pointer, ...given];
  }
}
