import { type Access, at, offset, type Place } from "@farfield/client";

/** The half-open box that a token is held to. */
export class Region {
  private constructor(
    readonly low: Place,
    readonly high: Place,
  ) {}

  static of(access: Access | undefined): Region | undefined {
    const { regionFrom, regionTo } = access ?? {};
    return regionFrom && regionTo && new Region(at(regionFrom), at(regionTo));
  }

  /** Whether all that is within `reachLy` of a place, along each axis, is inside. */
  holds(place: Place, reachLy: number): boolean {
    return [...offset(this.low, place), ...offset(place, this.high)].every((ly) => ly > reachLy);
  }

  /** The place inside that is nearest to one that may not be. */
  nearest(place: Place): Place {
    const along = (axis: 0 | 1 | 2): bigint => {
      const [least, most] = [this.low[axis], this.high[axis] - 1n];
      return place[axis] < least ? least : place[axis] > most ? most : place[axis];
    };
    return [along(0), along(1), along(2)];
  }
}
