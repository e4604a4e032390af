// Turns `StarColumns.packed` into the columns that it stands for.

import type { StarColumns } from "./gen/farfield/v1/world_pb.js";

const MOST_CODE_BITS = 31;

function unsound(): Error {
  return new Error("a chunk's packed stars are not sound");
}

class Bits {
  readonly #view: DataView;
  readonly #end: number;
  #at = 0;

  constructor(bytes: Uint8Array) {
    const padded = new Uint8Array(bytes.length + 5);
    padded.set(bytes);
    this.#view = new DataView(padded.buffer);
    this.#end = 8 * bytes.length;
  }

  take(count: number): number {
    if (count > MOST_CODE_BITS) throw unsound();
    const bits = this.#peek() & (2 ** count - 1);
    this.#skip(count);
    return bits;
  }

  /** Up to and with the next 1. */
  takeZeros(): number {
    const word = this.#peek();
    const zeros = word === 0 ? 32 : 31 - Math.clz32(word & -word);
    this.#skip(zeros + 1);
    return zeros;
  }

  #peek(): number {
    const byte = this.#at >> 3;
    const shift = this.#at & 7;
    const low = this.#view.getUint32(byte, true) >>> shift;
    return shift === 0 ? low : low | (this.#view.getUint8(byte + 4) << (32 - shift));
  }

  #skip(count: number): void {
    this.#at += count;
    if (this.#at > this.#end) throw unsound();
  }
}

/** Does nothing to columns that are plain already. */
export function unpackColumns(stars: StarColumns): void {
  const rows = stars.packedRows;
  if (rows === 0) return;
  if (rows > 2 * stars.packed.length) throw unsound();
  const bits = new Bits(stars.packed);
  const column = (coded: boolean): number[] => {
    const order = bits.take(5);
    const extras = Array.from({ length: rows }, () => (coded ? bits.takeZeros() : 0));
    return extras.map((extra) => bits.take(extra + order) + (2 ** extra - 1) * 2 ** order);
  };
  const sums = (signed: boolean): number[] => {
    let last = 0;
    return column(true).map(
      (step) => (last = (last + (signed ? (step >>> 1) ^ -(step & 1) : step)) >>> 0),
    );
  };
  stars.x = column(false);
  stars.y = column(false);
  stars.z = column(false);
  stars.spectralType = sums(true);
  stars.temperatureK = sums(false);
  stars.luminosityStep = sums(true);
  stars.traits = column(true);
  stars.packedRows = 0;
  stars.packed = new Uint8Array();
}
