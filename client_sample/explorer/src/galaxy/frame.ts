import {
  at,
  type Coordinates,
  coordinates,
  distance,
  formatPlace,
  moved,
  offset,
  type Place,
  type Vec3,
  type WorldObject,
} from "@farfield/client";
import { Matrix3, Vector3 } from "three";

import type { Explorer } from "../explorer.js";
import type { Params } from "../link/address.js";
import { urlOf } from "../link/http.js";

// Two galaxies are seldom this close, and one is nearly always within it.
const SEARCH_LY = 6e6;

/** The axes along which a place is mapped: those of its galaxy, so that the disc is face-on. */
export class Frame {
  private constructor(
    readonly galaxy: WorldObject | undefined,
    readonly centre: Place,
    /** Its columns are the map's right, up and out, in the world's axes. */
    readonly axes: Matrix3,
    /** What asks the server for maps in this frame. */
    readonly query: Params,
  ) {}

  /** A token's region is a box along the world's axes, so with one those are kept. */
  static async of(app: Explorer, galaxy: WorldObject, signal?: AbortSignal): Promise<Frame> {
    const centre = at(galaxy);
    const [x = 0, y = 0, z = 1] = galaxy.pole;
    if (z === 1 || app.region || !app.may("maps"))
      return new Frame(galaxy, centre, new Matrix3(), { centre: formatPlace(centre) });
    // The pole leaves the turn about it open. The middle of a map's top right tile settles that.
    const url = urlOf("v1/maps/features/1/1/0.json", {
      galaxy: galaxy.id,
      span_ly: 4,
      slab_ly: 1,
    });
    const tile = await app.http.json<{ centre: Coordinates }>(url, signal);
    const pole = new Vector3(x, y, z);
    const diagonal = new Vector3(...offset(centre, at(tile.centre))).normalize();
    const right = diagonal.applyAxisAngle(pole, -Math.PI / 4);
    const axes = new Matrix3().fromArray([...right, ...pole.clone().cross(right), ...pole]);
    return new Frame(galaxy, centre, axes, { galaxy: galaxy.id });
  }

  /** That of the nearest galaxy or, with none near, the world's own axes at the place. */
  static async near(app: Explorer, place: Place, signal?: AbortSignal): Promise<Frame> {
    const query = { centre: coordinates(place), radiusLy: SEARCH_LY };
    const galaxies = await app.client.galaxies(query, { signal });
    const [nearest] = galaxies.sort((a, b) => distance(place, at(a)) - distance(place, at(b)));
    if (nearest) return Frame.of(app, nearest, signal);
    return new Frame(undefined, place, new Matrix3(), { centre: formatPlace(place) });
  }

  /** The width of a map that holds the whole galaxy. */
  get spanLy(): number {
    return 2 ** Math.ceil(Math.log2(2.3 * (this.galaxy?.radiusLy ?? 1000)));
  }

  toMap(place: Place): Vec3 {
    const inverse = this.axes.clone().transpose();
    return new Vector3(...offset(this.centre, place)).applyMatrix3(inverse).toArray();
  }

  toWorld(onMap: Vec3): Place {
    return moved(this.centre, new Vector3(...onMap).applyMatrix3(this.axes).toArray());
  }
}
