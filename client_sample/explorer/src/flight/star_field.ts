import { type Client, distance, offset, type Place, type Sighting } from "@farfield/client";
import { Group, Vector3 } from "three";

import type { Stage } from "../graphics/stage.js";
import { StarPoints } from "../graphics/star_points.js";
import { apparentMagnitude } from "../graphics/starlight.js";
import type { Feature } from "./backdrop.js";

// A float holds a millionth of a light year out to here.
const REBASE_LY = 16;
const PICK_PIXELS = 18;

export interface SeenStar {
  star: Sighting;
  awayLy: number;
  magnitude: number;
}

/** The streamed chunks as things to draw: a batch for each tier, round a floating origin. */
export class StarField {
  readonly group = new Group();
  origin: Place = [0n, 0n, 0n];
  features: Feature[] = [];
  readonly #tiers = new Map<number, { points: StarPoints; stars: Sighting[] }>();
  readonly #staleTiers = new Set<number>();
  #rangesLy: number[] = [];

  constructor(private readonly client: Client) {
    for (const { key } of client.chunks()) this.#staleTiers.add(key.tier);
    client.on("chunk", ({ key }) => this.#staleTiers.add(key.tier));
    client.on("dropped", ({ key }) => this.#staleTiers.add(key.tier));
    client.on("viewComplete", ({ rangeLy }) => {
      for (const [tier, ly] of rangeLy.entries()) {
        if (ly !== this.#rangesLy[tier]) this.#staleTiers.add(tier);
      }
      this.#rangesLy = rangeLy;
    });
  }

  get starCount(): number {
    return [...this.#tiers.values()].reduce((sum, { stars }) => sum + stars.length, 0);
  }

  get stale(): boolean {
    return this.#staleTiers.size > 0;
  }

  /** A place, in the coordinates of what is drawn. */
  local(place: Place): Vector3 {
    return new Vector3(...offset(this.origin, place));
  }

  /** Takes in the chunks that have changed, and moves the origin if the camera is far from it. */
  update(camera: Place): void {
    if (distance(this.origin, camera) > REBASE_LY) {
      this.origin = camera;
      for (const tier of this.#tiers.keys()) this.#staleTiers.add(tier);
    }
    for (const tier of this.#staleTiers) {
      const batch = this.#tiers.get(tier) ?? { points: new StarPoints(), stars: [] };
      this.#tiers.set(tier, batch);
      this.group.add(batch.points);
      batch.stars = [];
      for (const chunk of this.client.chunks()) {
        if (chunk.key.tier === tier) chunk.forEach(this.origin, (star) => batch.stars.push(star));
      }
      batch.points.setStars(batch.stars);
      batch.points.uniforms.rangeLy.value = this.#rangesLy[tier] || 1e30;
    }
    this.#staleTiers.clear();
    this.features = [];
    this.client.forEachFeature(this.origin, (object, offsetLy) => {
      this.features.push({ object, offsetLy });
    });
  }

  setLimit(magnitude: number): void {
    for (const { points } of this.#tiers.values()) points.uniforms.limit.value = magnitude;
  }

  /** The stars that are brighter than `magnitude`, nearer than `nearLy` or edited. */
  notable(eye: Vector3, magnitude: number, nearLy: number): SeenStar[] {
    const found: SeenStar[] = [];
    for (const { points, stars } of this.#tiers.values()) {
      stars.forEach((star, i) => {
        const [x, y, z] = star.offsetLy;
        const awayLy = Math.sqrt((x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2);
        const seen = apparentMagnitude(points.magnitudes[i] ?? 0, awayLy);
        if (seen < magnitude || awayLy < nearLy || star.edited) {
          found.push({ star, awayLy, magnitude: seen });
        }
      });
    }
    return found;
  }

  /** The star that a click is most likely meant for: a near miss of a bright one counts. */
  pick(stage: Stage, x: number, y: number, limit: number): Sighting | undefined {
    let best: { star: Sighting; cost: number } | undefined;
    for (const { star, magnitude } of this.notable(stage.camera.position, limit + 1, 0)) {
      const pixel = stage.pixelOf(new Vector3(...star.offsetLy));
      const miss = Math.hypot(pixel.x - x, pixel.y - y);
      const cost = miss + 2 * Math.min(magnitude, limit);
      if (miss < PICK_PIXELS && (!best || cost < best.cost)) best = { star, cost };
    }
    return best?.star;
  }
}
