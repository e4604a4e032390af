import {
  type GlobePatch,
  type PatchAddress,
  patchDirection,
  patchesBelow,
  placeInPatch,
} from "@farfield/client";
import { Mesh, type ShaderMaterial, Sphere, Texture, Vector3 } from "three";

import { heightIn, heightsOf, quartersOf, type Relief } from "./patch_geometry.js";

const ANISOTROPY = 8;

export interface Look extends Relief {
  materialFor(picture: Texture): ShaderMaterial;
}

/** A quarter of a patch, which stands in for a patch of the next level. */
export interface Quarter {
  below: PatchAddress;
  mesh: Mesh;
  bounds: Sphere;
}

/** As in the server's routes. */
export function pathOf({ face, level, x, y }: PatchAddress): string {
  return `${face}/${level}/${x}/${y}`;
}

/** One patch, ready to be drawn. */
export class Patch {
  readonly quarters: Quarter[];
  /** The number of the last frame that needed it. */
  usedAt = 0;
  /** An edit may have changed it. */
  stale = false;
  readonly #heights: Float32Array;
  readonly #texture: Texture<ImageBitmap>;
  readonly #material: ShaderMaterial;

  constructor(
    readonly key: PatchAddress,
    samples: GlobePatch,
    picture: ImageBitmap,
    look: Look,
  ) {
    this.#heights = heightsOf(samples, look);
    this.#texture = new Texture(picture);
    Object.assign(this.#texture, { flipY: false, anisotropy: ANISOTROPY, needsUpdate: true });
    this.#material = look.materialFor(this.#texture);
    const origin = new Vector3(...patchDirection(key, 0.5, 0.5));
    const geometries = quartersOf(key, samples, this.#heights, origin, look);
    this.quarters = patchesBelow(key).map((below, i) => {
      const mesh = new Mesh(geometries[i], this.#material);
      mesh.position.copy(origin);
      const bounds = (mesh.geometry.boundingSphere ?? new Sphere()).clone().translate(origin);
      return { below, mesh, bounds };
    });
  }

  get lowest(): number {
    return this.#heights.reduce((least, height) => Math.min(least, height));
  }

  /** Over a direction that it holds. */
  heightAt(up: Vector3): number {
    const { across, down } = placeInPatch(this.key, up.toArray());
    return heightIn(this.#heights, across, down);
  }

  dispose(): void {
    for (const { mesh } of this.quarters) mesh.geometry.dispose();
    this.#material.dispose();
    this.#texture.dispose();
    this.#texture.image.close();
  }
}
