import { coversTile, type Surface, type WorldObject } from "@farfield/client";
import type L from "leaflet";

import { type Lot, lotOf } from "../edits/change.js";
import type { Explorer } from "../explorer.js";
import { button, focusPicture, h, isTyping } from "../ui/dom.js";
import { clamp } from "../ui/format.js";
import { until } from "../ui/lifetime.js";
import type { FlatMap } from "../ui/map.js";
import { nameOrKind } from "../ui/object_pages.js";
import { BuildForm, type Shape, turned } from "./build_form.js";
import { Ghost } from "./ghost.js";
import type { Toolbox } from "./toolbox.js";
import { wrapped } from "./trace.js";

const TOO_FAR = "Too far out to build. Zoom in closer.";

export interface Ground {
  surface: Surface;
  /** The name of what stands on a lot, other than the object with that id, as far as is known. */
  obstacle(lot: Lot, except?: string): string | undefined;
}

/**
 * Places, moves and removes objects on the ground. A footprint follows the pointer, and a press
 * inside it builds there. A finger cannot hover, so its first tap only brings the footprint.
 */
export class Builder {
  readonly #form: BuildForm;
  readonly #ghost: Ghost;
  readonly #moveTitle = h("strong");
  readonly #moveControls = h(
    "div",
    { className: "stack" },
    this.#moveTitle,
    h(
      "div",
      { className: "actions" },
      button("Turn", () => this.#turn()),
      button("Cancel", () => this.#putDown()),
    ),
  );
  readonly #verdict = h("p", { className: "verdict", role: "status" });
  readonly #element = h("div", { className: "stack", hidden: true });
  // Only while its planet is on the screen.
  #ground: Ground | undefined;
  #moving: { object: WorldObject; shape: Shape } | undefined;
  #aim: L.LatLng | undefined;

  constructor(
    private readonly app: Explorer,
    private readonly flat: FlatMap,
    private readonly toolbox: Toolbox,
  ) {
    const { map, canvas } = flat;
    this.#form = new BuildForm(app.client.welcome?.access, () => this.draw());
    this.#ghost = new Ghost(flat);
    this.#element.append(this.#form.element, this.#moveControls, this.#verdict);
    toolbox.element.append(this.#element);
    toolbox.taken.on(() => {
      this.#moving = this.#aim = undefined;
      this.draw();
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#aimAt(map.mouseEventToLatLng(event));
    });
    // The pointer may be over the map while the focus is still on the tool's button.
    addEventListener("keydown", (event) => this.#takeKey(event));
    flat.aimed.on((point) => this.#aimAt(point));
    map.on("zoomend", () => this.draw());
  }

  get active(): boolean {
    return this.toolbox.tool === "build";
  }

  /** Offers to build on a surface, until `signal` is aborted. */
  offer(ground: Ground, signal: AbortSignal): void {
    this.#ground = ground;
    until(signal, () => (this.#ground = undefined));
  }

  startMoving(object: WorldObject): void {
    const shape = this.#awaitedLot(object);
    if (!shape) return;
    this.app.dock.show("tools");
    this.toolbox.take("build");
    this.#moving = { object, shape };
    this.#moveTitle.textContent = `Moving ${nameOrKind(object)}`;
    focusPicture();
    this.draw();
  }

  remove(object: WorldObject): void {
    const name = nameOrKind(object);
    if (this.#moving) this.#putDown();
    this.#change(object, undefined, `Remove ${name}`, `Saved: ${name} is removed`);
  }

  /** A click, a tap, or Enter at the crosshair. */
  press(point: L.LatLng): void {
    const [lot, width = 1] = [this.#lot, this.#ground?.surface.width];
    if (!this.toolbox.closeEnough) this.app.notices.tell(TOO_FAR);
    else if (!lot || !coversTile(lot, point.lng, point.lat, width)) this.#aimAt(point);
    else if (this.#objection(lot)) this.app.notices.fail(this.#objection(lot));
    else this.#settle({ ...lot, x: wrapped(lot.x, width) });
  }

  /** Call it when what is on the ground has changed. */
  draw(): void {
    const [lot, ready] = [this.#lot, this.toolbox.closeEnough];
    const objection = ready ? lot && this.#objection(lot) : TOO_FAR;
    const advice = lot ? "Click or tap the footprint to confirm." : "Point at where it should go.";
    this.#element.hidden = !this.active;
    this.#form.element.hidden = Boolean(this.#moving);
    this.#moveControls.hidden = !this.#moving;
    if (this.#verdict.textContent !== (objection ?? advice))
      this.#verdict.textContent = objection ?? advice;
    this.#verdict.classList.toggle("warning", Boolean(objection));
    this.flat.canvas.classList.toggle("building", this.active && ready);
    this.#ghost.show(lot, Boolean(objection));
  }

  /** Its x is that of the copy of the map under the pointer. */
  get #lot(): Lot | undefined {
    if (!this.#aim || !this.#ground || !this.toolbox.closeEnough) return undefined;
    const shape = this.#moving?.shape ?? this.#form.shape;
    const x = Math.floor(this.#aim.lng) - (shape.width >> 1);
    const y = Math.floor(this.#aim.lat) - (shape.height >> 1);
    return { ...shape, x, y: clamp(y, 0, this.#ground.surface.height - shape.height) };
  }

  /** Where it will be once the changes under way are saved. One's own are never a conflict. */
  #awaitedLot({ id, site }: WorldObject): Lot | undefined {
    const lots = this.app.outbox.underWay.flatMap((change) =>
      change.kind === "site" && change.target === id ? (change.to ?? []) : [],
    );
    return lots.at(-1) ?? (site && lotOf(site));
  }

  #objection(lot: Lot): string | undefined {
    const name = !lot.takesNoRoom && this.#ground?.obstacle(lot, this.#moving?.object.id);
    return name ? `It would overlap ${name}.` : undefined;
  }

  #aimAt(point: L.LatLng): void {
    const tileOf = ({ lng, lat }: L.LatLng): string => String([lng, lat].map(Math.floor));
    if (!this.active || (this.#aim && tileOf(this.#aim) === tileOf(point))) return;
    this.#aim = point;
    this.draw();
  }

  #takeKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    const ours = [this.flat.canvas, this.toolbox.element].some((part) =>
      part.contains(target as Node),
    );
    if (!this.active || !ours || isTyping(event) || ctrlKey || metaKey || altKey) return;
    if (key === "Escape") this.#putDown();
    if (key.toLowerCase() === "r") this.#turn();
  }

  #turn(): void {
    if (this.#moving) this.#moving.shape = turned(this.#moving.shape);
    else this.#form.shape = turned(this.#form.shape);
    this.draw();
  }

  #putDown(): void {
    if (this.#element.contains(document.activeElement)) focusPicture();
    this.toolbox.take("look");
  }

  #settle(to: Lot): void {
    if (this.#moving) {
      const { object } = this.#moving;
      const name = nameOrKind(object);
      this.#putDown();
      this.#change(object, to, `Move ${name}`, `Saved: ${name} has moved`);
    } else {
      this.#place(to);
    }
  }

  #place(to: Lot): void {
    if (!this.#ground) return;
    const { surface } = this.#ground;
    const create = this.#form.takeRecipe();
    const name = nameOrKind(create);
    // So that a double click builds once.
    this.#aim = undefined;
    this.draw();
    this.app.history.make({
      kind: "site",
      // With an id of its own, an undo can name it before the server has answered.
      target: `o-${this.app.client.newEditId()}`,
      planet: surface.planet,
      surfaceRevision: surface.revision,
      create,
      to,
      task: `Place ${name} on ${surface.name}`,
      done: `Saved: ${name} is placed`,
    });
  }

  #change(object: WorldObject, to: Lot | undefined, task: string, done: string): void {
    const [{ id, owner }, lot] = [object, this.#awaitedLot(object)];
    if (!this.#ground || !lot) return;
    const { planet, revision: surfaceRevision } = this.#ground.surface;
    const seen = { lot, owner };
    this.app.history.make({
      kind: "site",
      target: id,
      planet,
      surfaceRevision,
      seen,
      to,
      task,
      done,
    });
  }
}
