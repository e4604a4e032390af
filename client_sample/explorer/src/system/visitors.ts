import {
  type Anchor,
  anchorOf,
  bodiesOf,
  METRES_PER_AU,
  moved,
  type Place,
  type SeenEntity,
  type System,
  type Vec3,
} from "@farfield/client";
import { Vector3 } from "three";
import type { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Company } from "../company/company.js";
import { type Shape, ship } from "../company/figures.js";
import { type Marker, Markers } from "../company/markers.js";
import type { Stand } from "../company/stand.js";
import type { Stage } from "../graphics/stage.js";
import { clamp } from "../ui/format.js";
import { until } from "../ui/lifetime.js";
import type { Orrery, Piece } from "./orrery.js";

const ORIGIN: Place = [0n, 0n, 0n];
// Those who are beyond the outermost orbit are drawn no farther out than this many times it.
const RIM = 1.3;
// A ship's length in the model, and its bounds on the screen.
const SHIP_SIZE = 0.04;
const [MIN_PIXELS, MAX_PIXELS] = [11, 36];
// With the camera this far out, the player's ship is at the outermost orbit.
const OUTERMOST_CAMERA = 5;

interface Drawn {
  host: Piece;
  point: Vector3;
  /** What is left of the leap that a change of host would have been. */
  lag: Vector3;
}

/**
 * Other players' ships in the model of a system, and the player's own, which is on the camera's side
 * of what it looks at. The model has its own time and scale, so each ship is drawn from the nearest
 * body that its frame goes round.
 */
export class Visitors {
  readonly #markers: Markers;
  #shown: { system: System; orrery: Orrery; anchors: Map<Piece, Anchor> } | undefined;
  #drawn = new Map<SeenEntity, Drawn>();

  constructor(
    private readonly company: Company,
    private readonly stage: Stage,
    private readonly controls: OrbitControls,
  ) {
    this.#markers = new Markers(company.following);
    stage.labels.element.after(this.#markers.element);
  }

  attend(star: string, signal: AbortSignal): void {
    this.company.attend({ screen: "system", of: star, stand: () => this.#stand() }, signal);
    until(signal, () => this.clear());
  }

  show(system: System, orrery: Orrery): void {
    const anchors = new Map<Piece, Anchor>();
    for (const piece of orrery.pieces) {
      const { id, parent, gone } = piece.body;
      if (!parent) anchors.set(piece, anchorOf(system));
      else if (!gone) anchors.set(piece, anchorOf(system, id));
    }
    this.#shown = { system, orrery, anchors };
    this.#drawn.clear();
  }

  clear(): void {
    this.#shown = undefined;
    this.#markers.draw([]);
    this.controls.target.set(0, 0, 0);
  }

  /** Someone is followed who is outside the part of the system that is on show. */
  get leaderIsElsewhere(): boolean {
    const leader = this.company.following.entity;
    const here = leader?.anchor.star === this.#shown?.system.id;
    return leader !== undefined && here && !this.#drawn.has(leader);
  }

  /** Call it once the bodies are in place. It moves the camera after whoever is followed. */
  draw(seconds: number): void {
    const { company, stage } = this;
    const { timeMs } = company;
    const ease = 0.02 ** Math.min(seconds, 0.5);
    const ships = company.near(timeMs).flatMap(({ entity }) => {
      const found = this.#find(entity, timeMs, ease);
      return found ? { entity, ...found } : [];
    });
    this.#drawn = new Map(ships.map((each) => [each.entity, each]));
    const leader = ships.find(({ entity }) => company.following.is(entity));
    this.#centreOn(leader?.point ?? new Vector3(), ease);
    this.#markers.draw(
      ships.map(({ entity, point, facing, flying }): Marker => {
        const pixels = (SHIP_SIZE * stage.focalPixels) / point.distanceTo(stage.camera.position);
        const size = clamp(pixels, MIN_PIXELS, MAX_PIXELS);
        const shapes = (): Shape[] => ship(facing, stage.camera.quaternion, size, flying);
        return { entity, ...stage.pixelOf(point), size, shapes };
      }),
    );
    company.frame();
  }

  #stand(): Stand | undefined {
    const focus = this.#shown?.orrery.pieces[0];
    const anchor = focus && this.#shown?.anchors.get(focus);
    if (!anchor) return undefined;
    const eye = this.stage.camera.position;
    const share = clamp(eye.length() / OUTERMOST_CAMERA, 0.3, 1);
    const metres = focus.scale.auAt(share) * METRES_PER_AU;
    const position = moved(ORIGIN, eye.clone().setLength(metres).round().toArray());
    const facing: Vec3 = [
      Math.atan2(-eye.y, -eye.x),
      Math.atan2(-eye.z, Math.hypot(eye.x, eye.y)),
      0,
    ];
    return { anchor, position, facing };
  }

  #hostOf({ anchor }: SeenEntity): Piece | undefined {
    if (!this.#shown) return undefined;
    const { system, orrery, anchors } = this.#shown;
    const parents = new Map(bodiesOf(system).map(({ id, parent }) => [id, parent]));
    for (let id = anchor.frame === "body" ? anchor.id : ""; id; id = parents.get(id) ?? "") {
      const piece = orrery.pieces.find(({ body }) => body.id === id);
      if (piece && anchors.has(piece)) return piece;
    }
    return orrery.pieces[0];
  }

  #find(
    entity: SeenEntity,
    timeMs: number,
    ease: number,
  ): (Drawn & { facing: Vec3; flying: boolean }) | undefined {
    const host = this.#hostOf(entity);
    const anchor = host && this.#shown?.anchors.get(host);
    const bearing = anchor && entity.from(anchor, ORIGIN, timeMs);
    if (!bearing) return undefined;
    const [x, y, z] = bearing.offset;
    const point = host.scale.toModel([x / METRES_PER_AU, y / METRES_PER_AU, z / METRES_PER_AU]);
    const most = RIM * host.scale.outer;
    const inFocus = host.body === this.#shown?.orrery.focus;
    if (inFocus && host.body.parent && point.length() > most) return undefined;
    point.clampLength(0, most).add(host.holder.getWorldPosition(new Vector3()));
    const before = this.#drawn.get(entity);
    const lag = before?.host === host ? before.lag : before?.point.clone().sub(point);
    point.add(lag?.multiplyScalar(ease) ?? new Vector3());
    const flying = bearing.velocity.some(Boolean);
    return { host, point, lag: lag ?? new Vector3(), facing: bearing.facing, flying };
  }

  #centreOn(point: Vector3, ease: number): void {
    const { controls, stage } = this;
    const step = point.clone().sub(controls.target);
    if (step.length() > 1e-4) {
      controls.target.add(step.multiplyScalar(1 - ease));
      stage.camera.position.add(step);
      controls.update();
    }
    stage.camera.updateMatrixWorld();
  }
}
