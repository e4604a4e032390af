import {
  bodiesOf,
  type Body,
  eccentricAnomaly,
  orbitOffset,
  orbitPoint,
  spinAt,
  type System,
  type WorldInfo,
} from "@farfield/client";
import * as three from "three";

import { clamp } from "../ui/format.js";
import { bodyColour, Model } from "./models.js";
import { Scale } from "./scale.js";

const PATH_POINTS = 160;
const EARTH_RADIUS_AU = 4.26e-5;
// How much of the space round a body is shown, if nothing orbits it.
const ROOM_RADII = 30;
const SITE_RADIUS = 0.045;

export interface Piece {
  body: Body;
  /** Carries the model, and whatever goes round it. */
  holder: three.Group;
  model: Model;
  radius: number;
  /** For what is near it. */
  scale: Scale;
  move(days: number): void;
}

function isStellar({ role }: Body): boolean {
  return role === "star" || role === "barycentre" || role === "brown_dwarf";
}

function scaleOf(body: Body, children: Body[], inner: number, outer: number): Scale {
  const radiusAu = (body.radiusEarth || 1) * EARTH_RADIUS_AU;
  return (
    Scale.holding(children, inner, outer) ??
    new Scale(radiusAu, ROOM_RADII * radiusAu, inner, outer)
  );
}

function belt(body: Body, scale: Scale): three.Points {
  const random = (): number => three.MathUtils.seededRandom();
  three.MathUtils.seededRandom(Number(body.seed % 100000n));
  const points = Array.from({ length: 2500 }, () => {
    const au = three.MathUtils.lerp(body.beltInnerAu, body.beltOuterAu, (random() + random()) / 2);
    const angle = 2 * Math.PI * random();
    return scale.toModel([
      au * Math.cos(angle),
      au * Math.sin(angle),
      au * 0.04 * (random() - 0.5),
    ]);
  });
  const color = body.kind === "icy_belt" ? 0xc4dcf0 : 0xe2cfb4;
  const look = { color, size: 1.3, sizeAttenuation: false, transparent: true, opacity: 0.55 };
  return new three.Points(
    new three.BufferGeometry().setFromPoints(points),
    new three.PointsMaterial(look),
  );
}

/** A moving model of one body and what goes round it, about one unit in radius. */
export class Orrery extends three.Group {
  readonly pieces: Piece[] = [];
  readonly #bodies: Body[];

  constructor(
    private readonly world: WorldInfo,
    system: System,
    readonly focus: Body,
  ) {
    super();
    this.#bodies = bodiesOf(system);
    this.add(this.#build(focus, 1, isStellar(focus) ? 0.05 : 0.27).holder);
  }

  /** How long the quickest thing in it takes to go round. */
  get shortestDays(): number {
    const periods = this.pieces
      .filter(({ body }) => body !== this.focus)
      .map(({ body }) => body.periodDays || Infinity);
    const spin = isStellar(this.focus)
      ? Infinity
      : (4 * Math.abs(this.focus.spinHours)) / 24 || Infinity;
    return Math.min(...periods, spin, 1e9);
  }

  setTime(days: number): void {
    for (const piece of this.pieces) piece.move(days);
    this.updateMatrixWorld(true);
    const stars = this.pieces.filter(({ body }) => body.role === "star");
    for (const { holder, model, body } of this.pieces) {
      const here = holder.getWorldPosition(new three.Vector3());
      const star = stars.find((other) => other.body.id === body.parent) ?? stars[0];
      // In a close-up the star is out of the picture, and is held at one side.
      const light = star?.holder.getWorldPosition(new three.Vector3()).sub(here);
      model.sunward.copy(light ?? new three.Vector3(-0.8, -0.5, 0.33)).normalize();
      const globe = model.children[0];
      if (globe && body === this.focus && body.spinHours) {
        globe.rotation.z = spinAt(body, days);
      }
    }
  }

  #build(body: Body, room: number, radius: number): Piece {
    const model = new Model(this.world, body, body === this.focus);
    model.scale.setScalar(radius);
    const holder = new three.Group().add(model);
    const opened = isStellar(body) || body === this.focus;
    const children = this.#bodies.filter(({ parent }) => parent === body.id);
    const inner = body.role === "barycentre" ? 0 : radius * (body.ringsOuterKm > 0 ? 2.4 : 1.5);
    const scale = scaleOf(body, children, inner, opened ? room : inner + 2 * radius);
    const piece: Piece = { body, holder, model, radius, scale, move: () => undefined };
    this.pieces.push(piece);
    if (!opened) return piece;

    for (const child of children) {
      const near = scale.toModel(orbitPoint(child, 0)).length();
      const size = isStellar(child)
        ? clamp(0.22 * near, 0.008, 0.04)
        : room ** 0.6 *
          (child.role === "site"
            ? SITE_RADIUS
            : clamp(0.033 * child.radiusEarth ** 0.3, 0.006, 0.06)) *
          (child.role === "moon" ? 1.4 : 1);
      const made = this.#build(child, 0.6 * near, size);
      holder.add(made.holder);
      const place = (days: number): unknown =>
        made.holder.position.copy(scale.toModel(orbitOffset(child, days)));
      if (child.role === "belt") {
        const rocks = belt(child, scale);
        holder.add(rocks);
        made.move = (days) => {
          place(days);
          rocks.rotation.z = eccentricAnomaly(child, days);
        };
      } else {
        const trail = this.#path(child, scale);
        holder.add(trail.line);
        made.move = (days) => {
          place(days);
          trail.fadeBehind(eccentricAnomaly(child, days));
        };
      }
    }
    return piece;
  }

  #path(body: Body, scale: Scale): { line: three.Line; fadeBehind(anomaly: number): void } {
    const turns = Array.from({ length: PATH_POINTS + 1 }, (_, i) => i / PATH_POINTS);
    const points = turns.map((turn) => scale.toModel(orbitPoint(body, 2 * Math.PI * turn)));
    const colours = new three.BufferAttribute(new Float32Array(4 * points.length), 4);
    const geometry = new three.BufferGeometry()
      .setFromPoints(points)
      .setAttribute("color", colours);
    const material = new three.LineBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
    });
    const tint = new three.Color().setStyle(
      bodyColour(this.world, body),
      three.LinearSRGBColorSpace,
    );
    const { r, g, b } = tint.lerp(new three.Color(0.6, 0.75, 1), 0.55);
    const strength = body.role === "comet" ? 0.22 : 1;
    return {
      line: new three.Line(geometry, material),
      fadeBehind(anomaly) {
        turns.forEach((turn, i) => {
          const recent = (turn - anomaly / (2 * Math.PI) + 2) % 1;
          colours.setXYZW(i, r, g, b, strength * (0.3 + 0.7 * recent ** 3));
        });
        colours.needsUpdate = true;
      },
    };
  }
}
