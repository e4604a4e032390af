import type { Client, Place, WorldObject } from "@farfield/client";
import { Vector3 } from "three";

import type { Stage } from "../graphics/stage.js";
import { h } from "../ui/dom.js";
import { clamp } from "../ui/format.js";
import { siteColour } from "../ui/tables.js";

const MAX_MARKS = 400;
const PICK_PIXELS = 12;

export interface SiteMark {
  object: WorldObject;
  point: Vector3;
  colour: string;
  /** How far its tier is streamed. */
  rangeLy: number;
  /** How many of its kind are nearer. */
  rank: number;
}

export function diamond({ x, y }: { x: number; y: number }, radius: number): Path2D {
  return new Path2D(
    `M${x} ${y - radius}l${radius} ${radius}l${-radius} ${radius}l${-radius} ${-radius}z`,
  );
}

/** The streamed sites in space. They give no light, so each is a diamond in its kind's colour. */
export class SiteMarks {
  readonly canvas = h("canvas", { className: "fill beacons", ariaHidden: "true", hidden: true });
  /** The nearest of each kind, then the second nearest, and so on. */
  marks: SiteMark[] = [];

  constructor(
    private readonly client: Client,
    private readonly viewLy: number,
  ) {}

  /** `eye` is from `origin`, as all that is drawn is. */
  update(origin: Place, eye: Vector3): void {
    const found: SiteMark[] = [];
    for (const chunk of this.client.chunks()) {
      const rangeLy = this.viewLy * (chunk.world.tiers[chunk.key.tier]?.rangeFactor ?? 1);
      chunk.forEachSite(origin, (object, offsetLy) => {
        const point = new Vector3(...offsetLy);
        const colour = siteColour(chunk.world, object.kind, "space");
        if (point.distanceTo(eye) < rangeLy)
          found.push({ object, point, colour, rangeLy, rank: 0 });
      });
    }
    found.sort((a, b) => a.point.distanceToSquared(eye) - b.point.distanceToSquared(eye));
    const counts = new Map<string, number>();
    for (const mark of found) {
      mark.rank = counts.get(mark.object.kind) ?? 0;
      counts.set(mark.object.kind, mark.rank + 1);
    }
    this.marks = found.sort((a, b) => a.rank - b.rank).slice(0, MAX_MARKS);
    this.canvas.hidden = this.marks.length === 0;
  }

  draw(stage: Stage): void {
    const pen = this.canvas.getContext("2d");
    if (!pen || this.canvas.hidden) return;
    this.canvas.width = stage.width * devicePixelRatio;
    this.canvas.height = stage.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineWidth = 1.5;
    for (const { point, colour, rangeLy } of this.marks) {
      const share = point.distanceTo(stage.camera.position) / rangeLy;
      const [pixel, radius] = [stage.pixelOf(point), clamp(4.6 / share ** 0.4, 4.5, 11)];
      pen.globalAlpha = clamp(3 - 2.8 * share, 0, 1);
      pen.fillStyle = "#020306d0";
      pen.fill(diamond(pixel, radius + 2.5));
      pen.strokeStyle = pen.fillStyle = colour;
      pen.stroke(diamond(pixel, radius));
      pen.fill(diamond(pixel, 0.4 * radius));
    }
  }

  pick(stage: Stage, x: number, y: number): WorldObject | undefined {
    const misses = this.marks.map(({ object, point }) => {
      const pixel = stage.pixelOf(point);
      return { object, miss: Math.hypot(pixel.x - x, pixel.y - y) };
    });
    return misses.filter(({ miss }) => miss < PICK_PIXELS).sort((a, b) => a.miss - b.miss)[0]
      ?.object;
  }
}
