import { type Anchor, coordinates, type Place, type Vec3 } from "@farfield/client";

/** Where the player is on a screen, and which way they look. */
export interface Stand {
  anchor: Anchor;
  position: Place;
  facing: Vec3;
}

export function frameOf({ frame }: Anchor): string {
  return frame || "space";
}

export function sameFrame(a: Anchor, b: Anchor): boolean {
  return frameOf(a) === frameOf(b) && a.id === b.id;
}

/** As the protocol has it. */
export function placeOf({ anchor, position }: Stand): {
  frame: string;
  id: string;
  position: ReturnType<typeof coordinates>;
} {
  return { frame: frameOf(anchor), id: anchor.id, position: coordinates(position) };
}
