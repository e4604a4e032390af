import {
  altitudeOfTile,
  type Globe,
  type LatLon,
  latLonOfTile,
  type MapPlace,
} from "@farfield/client";
import * as three from "three";

import type { Explorer } from "../explorer.js";
import { urlOf } from "../link/http.js";
import { wrapped } from "../surface/trace.js";
import { type Face, facesIn } from "./blocks.js";
import type { Scenery } from "./scenery.js";
import { tileSize, upAt, type Viewpoint } from "./viewpoint.js";

/** From this range in, the buildings round the middle of the picture stand up. */
export const BUILDINGS_RANGE_TILES = 120;
/** How far from that middle the tiles are read. */
export const BUILDINGS_REACH_TILES = 80;
// The map's pictures at the zoom that has all of the art.
const [ZOOM, PICTURE_TILES, PICTURE_PIXELS] = [10, 16, 256];
const PICTURES = 8;
const SIDE = PICTURES * PICTURE_TILES;
const GROW_SECONDS = 0.7;

/** The buildings in a square of tiles, as solids that rise from the ground as the camera nears. */
export class Buildings extends three.Mesh<three.BufferGeometry, three.ShaderMaterial> {
  /** An edit may have changed them. */
  stale = false;
  readonly #uniforms = {
    picture: { value: new three.Texture() },
    focus: { value: new three.Vector3() },
    tileSize: { value: 1 },
    risen: { value: 0 },
  };
  // The square's north-west tile.
  #corner: MapPlace | undefined;
  #grown = 0;
  #new = false;

  constructor(
    private readonly app: Explorer,
    private readonly globe: Globe,
    private readonly scenery: Scenery,
  ) {
    super();
    this.material = scenery.buildingMaterial(this.#uniforms);
    this.visible = false;
  }

  /** The chunks round `middle` must be held. */
  async raise(middle: MapPlace, signal: AbortSignal): Promise<void> {
    const start = (tile: number): number =>
      PICTURE_TILES * Math.round(tile / PICTURE_TILES) - SIDE / 2;
    const [corner, last] = [{ x: start(middle.x), y: start(middle.y) }, this.#corner];
    const moved = last ? Math.hypot(corner.x - last.x, corner.y - last.y) : Infinity;
    if (moved === 0 && !this.stale) return;
    const faces = facesIn((x, y) => this.app.client.tileAt(corner.x + x, corner.y + y), SIDE);
    const art = await this.#fetchArt(corner, faces, signal);
    signal.throwIfAborted();
    this.dispose();
    [this.#corner, this.stale] = [corner, false];
    this.#uniforms.picture.value = Object.assign(new three.CanvasTexture(art), {
      flipY: false,
      anisotropy: 4,
    });
    this.#shape(corner, faces);
    this.#new = true;
    if (moved > SIDE / 2) this.#grown = 0;
  }

  /** Call it for each frame. Returns whether they look different for any reason but the view. */
  advance(seconds: number, view: Viewpoint): boolean {
    const size = tileSize(view, this.globe.width);
    const near = 1 - three.MathUtils.smoothstep(view.range / size, 60, BUILDINGS_RANGE_TILES);
    this.visible = near > 0 && Boolean(this.geometry.index?.count);
    const growing = this.visible && this.#grown < 1;
    if (growing) this.#grown = Math.min(this.#grown + seconds / GROW_SECONDS, 1);
    this.#uniforms.focus.value = upAt(view);
    this.#uniforms.tileSize.value = size;
    this.#uniforms.risen.value = near * three.MathUtils.smoothstep(this.#grown, 0, 1);
    const changed = growing || this.#new;
    this.#new = false;
    return changed;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.#uniforms.picture.value.dispose();
  }

  /** Only the pictures that have buildings in them. */
  async #fetchArt(
    corner: MapPlace,
    faces: Face[],
    signal: AbortSignal,
  ): Promise<HTMLCanvasElement> {
    const { planet, width } = this.globe;
    const pixels = faces.length > 0 ? PICTURES * PICTURE_PIXELS : 1;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: pixels,
      height: pixels,
    });
    const pictureOf = ([a, , c]: Face): number => {
      const along = (axis: 0 | 1): number =>
        Math.floor((a.art[axis] + c.art[axis]) / 2 / PICTURE_TILES);
      return along(1) * PICTURES + along(0);
    };
    const draw = async (picture: number): Promise<void> => {
      const [column, row] = [picture % PICTURES, Math.floor(picture / PICTURES)];
      const x = wrapped(corner.x / PICTURE_TILES + column, width / PICTURE_TILES);
      const y = corner.y / PICTURE_TILES + row;
      const url = urlOf(`v1/surfaces/${encodeURIComponent(planet)}/${ZOOM}/${x}/${y}.png`);
      const image = await this.app.http.picture(url, signal);
      canvas.getContext("2d")?.drawImage(image, column * PICTURE_PIXELS, row * PICTURE_PIXELS);
      image.close();
    };
    await Promise.all([...new Set(faces.map(pictureOf))].map(draw));
    return canvas;
  }

  #shape(corner: MapPlace, faces: Face[]): void {
    const { globe, position: origin } = this;
    const placeOf = (x: number, y: number): LatLon =>
      latLonOfTile({ x: corner.x + x, y: corner.y + y }, globe.width);
    const middle = placeOf(SIDE / 2, SIDE / 2);
    const size = tileSize(middle, globe.width);
    origin.copy(upAt(middle));
    const pointOf = (x: number, y: number, floor: number, rise: number): three.Vector3 => {
      const height = altitudeOfTile(globe, floor) * this.scenery.radiiPerMetre + rise * size;
      return upAt(placeOf(x, y))
        .multiplyScalar(1 + height)
        .sub(origin);
    };
    const corners = faces.flat();
    const attribute = (values: number[][]): three.BufferAttribute =>
      new three.Float32BufferAttribute(values.flat(), values[0]?.length ?? 3);
    this.geometry = new three.BufferGeometry()
      .setIndex(faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((i) => 4 * face + i)))
      .setAttribute(
        "position",
        attribute(corners.map(({ x, y, floor, rise }) => pointOf(x, y, floor, rise).toArray())),
      )
      // Just under the ground, which has the same art.
      .setAttribute(
        "folded",
        attribute(corners.map(({ x, flatY, floor }) => pointOf(x, flatY, floor - 1, 0).toArray())),
      )
      .setAttribute("uv", attribute(corners.map(({ art }) => art.map((tiles) => tiles / SIDE))));
    this.geometry.computeVertexNormals();
  }
}
