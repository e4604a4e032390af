import { GLOBE_FACES, type PatchAddress, patchAt } from "@farfield/client";
import { Frustum, Group, Matrix4, type Sphere, type Vector3 } from "three";

import type { Stage } from "../graphics/stage.js";
import { clamp } from "../ui/format.js";
import type { Patch, Quarter } from "./patch.js";
import type { PatchStore } from "./patch_store.js";

// A quarter's picture is 128 pixels wide. Drawn wider than this, it gives way to a whole patch.
const MOST_QUARTER_PIXELS = 190;
// A city comes with one level, all at once. It is fetched while it is so many times smaller than
// it would be, or half of it could be missing for all to see.
const CITY_HASTE = 2;
// Finer patches may go deeper than the six faces show, by this share.
const DEPTH_MARGIN = 1.3;
const LEAST_FACING = 0.3;
const FACES = Array.from({ length: GLOBE_FACES }, (_, face) => ({ face, level: 0, x: 0, y: 0 }));

/** Whether a ball of radius `core` lies between an eye and all of a sphere. */
function isPastHorizon(eye: Vector3, core: number, { center, radius }: Sphere): boolean {
  const dip = (out: number): number => Math.acos(Math.min(core / out, 1));
  const out = center.length();
  const spread = Math.asin(Math.min(radius / out, 1));
  return eye.angleTo(center) - spread > dip(eye.length()) + dip(out + radius / 2);
}

/** The ground: of each part of a globe, the patch that suits the camera, or the best that has come. */
export class Quadtree extends Group {
  /** Of the finest patch in the last frame, or -1 if the six faces are not all here. */
  finestLevel = -1;
  cities: Sphere[] = [];
  readonly #frustum = new Frustum();
  #wanted: { key: PatchAddress; pixels: number }[] = [];
  #frame = 0;
  // The radius that no ground is below.
  #core: number | undefined;

  /** `cityLevel` is the first whose pictures show cities. */
  constructor(
    private readonly stage: Stage,
    private readonly store: PatchStore,
    private readonly mostLevel: number,
    private readonly cityLevel: number,
  ) {
    super();
  }

  /** Of the finest ground that is held, over a unit vector. */
  heightAt(up: Vector3): number {
    const { face, x, y } = patchAt(up.toArray(), this.mostLevel);
    for (let level = this.mostLevel; level >= 0; --level) {
      const coarser = this.mostLevel - level;
      const patch = this.store.get({ face, level, x: x >> coarser, y: y >> coarser });
      if (patch) return patch.heightAt(up);
    }
    return 0;
  }

  /** Chooses what to draw from where the camera is, and asks for what would be better. */
  choose(): void {
    const { projectionMatrix, matrixWorldInverse } = this.stage.camera;
    this.#frustum.setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
    );
    this.clear();
    ++this.#frame;
    this.finestLevel = -1;
    const missing = FACES.filter((key) => !this.store.get(key));
    this.#wanted = missing.map((key) => ({ key, pixels: 0 }));
    if (missing.length === 0) {
      const faces = FACES.flatMap((key) => this.store.get(key) ?? []);
      this.#core ??= 1 + DEPTH_MARGIN * Math.min(0, ...faces.map(({ lowest }) => lowest));
      for (const face of faces) this.#visit(face, this.#core);
    }
    this.store.want(this.#wanted.sort((a, b) => b.pixels - a.pixels).map(({ key }) => key));
    this.store.trim(this.#frame);
  }

  #visit(patch: Patch, core: number): void {
    const eye = this.stage.camera.position;
    patch.usedAt = this.#frame;
    for (const quarter of patch.quarters) {
      const { bounds, below, mesh } = quarter;
      if (!this.#frustum.intersectsSphere(bounds) || isPastHorizon(eye, core, bounds)) continue;
      const pixels = this.#pixelsOf(quarter);
      if (pixels > MOST_QUARTER_PIXELS && below.level <= this.mostLevel) {
        const finer = this.store.get(below);
        if (finer) {
          this.#visit(finer, core);
          continue;
        }
        this.#wanted.push({ key: below, pixels });
      }
      if (patch.stale) this.#wanted.push({ key: patch.key, pixels });
      this.finestLevel = Math.max(this.finestLevel, patch.key.level);
      this.add(mesh);
    }
  }

  #pixelsOf({ bounds, below }: Quarter): number {
    const { center, radius } = bounds;
    const { camera, focalPixels } = this.stage;
    const side = Math.PI / 2 ** (below.level + 1);
    const away = Math.max(center.distanceTo(camera.position) - radius / 2, camera.near);
    const pixels = (focalPixels * side) / away;
    if (below.level <= this.cityLevel && this.cities.some((city) => city.intersectsSphere(bounds)))
      return CITY_HASTE * pixels;
    // Ground that is seen at a slant covers fewer pixels.
    const facing = Math.cos(camera.position.clone().sub(center).angleTo(center));
    return pixels * Math.sqrt(clamp(facing + side, LEAST_FACING, 1));
  }
}
