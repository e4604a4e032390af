// XXH3, Yann Collet's 64-bit hash, with a seed. The server picks owners' colours with it.

const SECRET = new DataView(
  Uint8Array.from(
    [
      "b8fe6c3923a44bbe7c01812cf721ad1cded46de9839097db7240a4a4b7b3671f",
      "cb79e64eccc0e578825ad07dccff7221b8084674f743248ee03590e6813a264c",
      "3c2852bb91c300cb88d0658b1b532ea371644897a20df94e3819ef46a9deacd8",
      "a8fa763fe39c343ff9dcbbc7c70b4f1d8a51e04bcdb45931c89f7ec9d9787364",
    ].flatMap((row) => row.match(/../g) ?? []),
    (pair) => parseInt(pair, 16),
  ).buffer,
);

const cut = (value: bigint): bigint => BigInt.asUintN(64, value);
const half = (bytes: DataView, at: number): bigint => BigInt(bytes.getUint32(at, true));
const word = (bytes: DataView, at: number): bigint => bytes.getBigUint64(at, true);
const shifted = (value: bigint, bits: bigint): bigint => value ^ (value >> bits);
const turned = (value: bigint, bits: bigint): bigint =>
  cut(value << bits) | (value >> (64n - bits));
const folded = (a: bigint, b: bigint): bigint => cut(a * b) ^ ((a * b) >> 64n);
const avalanche = (sum: bigint): bigint =>
  shifted(cut(shifted(cut(sum), 37n) * 0x165667919e3779f9n), 32n);

function swapped(value: bigint): bigint {
  const bytes = new DataView(new ArrayBuffer(8));
  bytes.setBigUint64(0, value);
  return word(bytes, 0);
}

function upTo3(input: DataView, length: number, seed: bigint): bigint {
  const byte = (at: number): bigint => BigInt(input.getUint8(at));
  const all =
    (byte(length >> 1) << 24n) | (byte(0) << 16n) | BigInt(length << 8) | byte(length - 1);
  const keyed = all ^ cut((half(SECRET, 0) ^ half(SECRET, 4)) + seed);
  const mixed = shifted(cut(shifted(keyed, 33n) * 0xc2b2ae3d27d4eb4fn), 29n);
  return shifted(cut(mixed * 0x165667b19e3779f9n), 32n);
}

function upTo8(input: DataView, length: number, seed: bigint): bigint {
  const prime = 0x9fb21c651e98df25n;
  const key = (word(SECRET, 8) ^ word(SECRET, 16)) - (seed ^ swapped(BigInt.asUintN(32, seed)));
  const keyed = ((half(input, 0) << 32n) | half(input, length - 4)) ^ cut(key);
  const mixed = cut((keyed ^ turned(keyed, 49n) ^ turned(keyed, 24n)) * prime);
  return shifted(cut((mixed ^ ((mixed >> 35n) + BigInt(length))) * prime), 28n);
}

function upTo16(input: DataView, length: number, seed: bigint): bigint {
  const low = word(input, 0) ^ cut((word(SECRET, 24) ^ word(SECRET, 32)) + seed);
  const high = word(input, length - 8) ^ cut((word(SECRET, 40) ^ word(SECRET, 48)) - seed);
  return avalanche(BigInt(length) + swapped(low) + high + folded(low, high));
}

function upTo128(input: DataView, length: number, seed: bigint): bigint {
  const mixed = (at: number, keyAt: number): bigint =>
    folded(
      word(input, at) ^ cut(word(SECRET, keyAt) + seed),
      word(input, at + 8) ^ cut(word(SECRET, keyAt + 8) - seed),
    );
  let sum = BigInt(length) * 0x9e3779b185ebca87n;
  for (let at = 0; 2 * at < length; at += 16)
    sum += mixed(at, 2 * at) + mixed(length - 16 - at, 2 * at + 16);
  return avalanche(sum);
}

/** The text must not be empty. Only its first 128 bytes count, which is all that an owner has. */
export function xxh3(seed: bigint, text: string): bigint {
  const bytes = new TextEncoder().encode(text).slice(0, 128);
  const { length } = bytes;
  const hash = length <= 3 ? upTo3 : length <= 8 ? upTo8 : length <= 16 ? upTo16 : upTo128;
  return hash(new DataView(bytes.buffer), length, seed);
}
