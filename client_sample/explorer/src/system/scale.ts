import type { Body, Vec3 } from "@farfield/client";
import { Vector3 } from "three";

/** Real orbits differ a thousandfold, so distances go by their logarithm, from `inner` to `outer`. */
export class Scale {
  constructor(
    private readonly unitAu: number,
    private readonly mostAu: number,
    private readonly inner: number,
    readonly outer: number,
  ) {}

  /** One that holds the orbits of these. Nothing if they have none. */
  static holding(bodies: Body[], inner: number, outer: number): Scale | undefined {
    const axes = bodies.map(({ semiMajorAxisAu = 0 }) => semiMajorAxisAu).filter((au) => au > 0);
    if (axes.length === 0) return undefined;
    const reaches = bodies
      .filter(({ role }) => role !== "comet")
      .map((body) =>
        Math.max((body.semiMajorAxisAu ?? 0) * (1 + (body.eccentricity ?? 0)), body.beltOuterAu),
      );
    const least = Math.min(...axes);
    return new Scale(least / 3, Math.max(...reaches, least), inner, outer);
  }

  toModel(offsetAu: Vec3): Vector3 {
    const point = new Vector3(...offsetAu);
    const share = Math.log1p(point.length() / this.unitAu) / this.#span;
    return point.setLength(this.inner + (this.outer - this.inner) * share);
  }

  /** The distance that is drawn this share of the way from `inner` to `outer`. */
  auAt(share: number): number {
    return this.unitAu * Math.expm1(share * this.#span);
  }

  get #span(): number {
    return Math.log1p(this.mostAu / this.unitAu);
  }
}
