import type { SeenEntity } from "@farfield/client";

import { h } from "../ui/dom.js";
import { type Label, LabelLayer } from "../ui/labels.js";
import { ownerColour } from "../ui/owners.js";
import type { Shape } from "./figures.js";
import type { Following } from "./following.js";
import { keyOf, nameOf } from "./names.js";

const SVG = "http://www.w3.org/2000/svg";
const MAX_NAMES = 12;
const MARGIN_PIXELS = 80;

export interface Marker {
  entity: SeenEntity;
  /** Pixels from the picture's top left, and about how far the figure reaches from there. */
  x: number;
  y: number;
  size: number;
  shapes(): Shape[];
}

/** Other players over a picture, each in their own colour and with their name. */
export class Markers {
  readonly #canvas = document.createElementNS(SVG, "svg");
  readonly #names = new LabelLayer();
  readonly element = h("div", { className: "company" }, this.#canvas, this.#names.element);
  #figures = new Map<SeenEntity, SVGGElement>();

  constructor(private readonly following: Following) {
    this.#canvas.ariaHidden = "true";
  }

  /** Those that come first have the first claim to room for a name. */
  draw(markers: Marker[]): void {
    if (markers.length + this.#figures.size === 0) return;
    const within = (pixel: number, most: number): boolean =>
      pixel > -MARGIN_PIXELS && pixel < most + MARGIN_PIXELS;
    const { clientWidth, clientHeight } = this.element;
    const shown = markers.filter(({ x, y }) => within(x, clientWidth) && within(y, clientHeight));
    const followed = shown.filter(({ entity }) => this.following.is(entity));
    this.#names.draw(
      [...followed, ...shown].map((marker) => this.#labelOf(marker)),
      MAX_NAMES,
    );
    const figures = new Map(shown.map((marker) => [marker.entity, this.#place(marker)]));
    for (const [entity, figure] of this.#figures) if (!figures.has(entity)) figure.remove();
    this.#figures = figures;
  }

  #labelOf({ entity, x, y, size }: Marker): Label {
    return {
      key: keyOf(entity),
      text: nameOf(entity),
      x,
      y,
      gap: Math.round(size) + 5,
      style: this.following.is(entity) ? "someone followed" : "someone",
      onclick: () => this.following.toggle(entity),
    };
  }

  #place(marker: Marker): SVGGElement {
    let figure = this.#figures.get(marker.entity);
    if (!figure) {
      figure = document.createElementNS(SVG, "g");
      figure.style.color = ownerColour(marker.entity.player);
      this.#canvas.prepend(figure);
    }
    figure.setAttribute("transform", `translate(${marker.x.toFixed(1)} ${marker.y.toFixed(1)})`);
    const shapes = marker.shapes();
    while (figure.children.length > shapes.length) figure.lastChild?.remove();
    for (const [i, { d, look, light = 1 }] of shapes.entries()) {
      const path = figure.children[i] ?? figure.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("d", d);
      path.setAttribute("class", look);
      (path as SVGPathElement).style.setProperty("--light", `${Math.round(100 * light)}%`);
    }
    return figure;
  }
}
