// WebAssembly takes any value for any parameter, and would cut it down or read it as an address.
// Each of these checks named values, and gives them in order.

import { FarfieldError } from "../error.js";
import { ErrorCode } from "../gen/farfield/v1/world_pb.js";
import { formatPlace, type Place } from "../place.js";

const MOST = 2 ** 31 - 1;

function checked<Value>(
  values: Record<string, Value>,
  what: string,
  suits: (value: Value) => boolean,
): Value[] {
  return Object.entries(values).map(([name, value]) => {
    if (suits(value)) return value;
    throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, `${name} must be ${what}`);
  });
}

export function whole(values: Record<string, number>, least = -MOST): number[] {
  const what = `a whole number from ${least} to ${MOST}`;
  return checked(
    values,
    what,
    (value) => Number.isInteger(value) && value >= least && value <= MOST,
  );
}

export function real(values: Record<string, number>): number[] {
  return checked(values, "a number", Number.isFinite);
}

export function text(values: Record<string, string | undefined>): (string | undefined)[] {
  const suits = (value: unknown = ""): boolean =>
    typeof value === "string" && !value.includes("\0");
  return checked(values, "text, with no NUL", suits);
}

export function centreText(centre: Place | string | undefined): (string | undefined)[] {
  return text({
    centre: Array.isArray(centre) ? formatPlace(centre as Place) : (centre as string),
  });
}

/** Each is followed by its length. */
export function bytes(values: Record<string, Uint8Array>): (Uint8Array | number)[] {
  const arrays = checked(values, "a Uint8Array", (value) => value instanceof Uint8Array);
  return arrays.flatMap((array) => [array, array.length]);
}
