import { at } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import type { Label } from "../ui/labels.js";
import type { FlatMap } from "../ui/map.js";
import type { Frame } from "./frame.js";
import type { Slab } from "./slabs.js";

// A smaller realm would be lost under its own name.
const LEAST_RADIUS_PIXELS = 28;
// A realm is often centred on the spawn, which has a label already. The first that is free is used.
const DROPS_PIXELS = [0, -27, 27];

/** The names of the realms that the slab cuts, each of which leads to its realm's map. */
export function realmLabels(app: Explorer, frame: Frame, slab: Slab, flat: FlatMap): Label[] {
  return app.world.realms.flatMap((realm): Label[] => {
    const [east, north, z] = frame.toMap(at(realm.centre ?? "0,0,0"));
    const cut = Math.abs(z - slab.z) < slab.thicknessLy / 2 + realm.radiusLy;
    if (!cut || realm.radiusLy < LEAST_RADIUS_PIXELS * flat.unitsPerPixel) return [];
    const { x, y } = flat.pixelOf(east, north);
    const label = { key: `realm ${realm.name}`, text: realm.name, centred: true, x, y };
    const onclick = (): void => app.visitRealm(realm);
    const look = { colour: realm.colour, style: "dominion", onclick };
    return DROPS_PIXELS.map((drop) => ({ ...label, ...look, y: y + drop }));
  });
}
