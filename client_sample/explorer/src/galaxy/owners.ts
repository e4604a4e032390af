import type { Explorer } from "../explorer.js";
import type { FlatMap } from "../ui/map.js";
import type { Slabs } from "./slabs.js";

/** The owners that the layer shows in the square round the screen. */
export async function ownersInSight(
  app: Explorer,
  slabs: Slabs,
  { map, unitsPerPixel }: FlatMap,
  signal: AbortSignal,
): Promise<string[]> {
  const { lng, lat } = map.getCenter();
  const sideLy = Math.max(map.getSize().x, map.getSize().y) * unitsPerPixel;
  const url = slabs.numbersUrl("owners", [lng, lat], sideLy, map.getZoom());
  const { owners = [] } = await app.http.json<{ owners?: string[] }>(url, signal);
  return owners;
}
