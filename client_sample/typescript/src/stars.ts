// Reading the packed columns in which generated stars travel.

import { create } from "@bufbuild/protobuf";

import {
  type Object$ as WorldObject,
  ObjectSchema,
  type StarColumns,
  type WorldInfo,
} from "./gen/farfield/v1/world_pb.js";
import { cellOf, coordinates, moved, type Place, type Vec3 } from "./place.js";

const STEPS_PER_SECTOR = 4096;
const luminosities = new Map<number, number>();

export function luminosityOfStep(step: number): number {
  let solar = luminosities.get(step);
  if (solar === undefined) {
    solar = Number((10 ** (step / 1000 - 6)).toPrecision(4));
    luminosities.set(step, solar);
  }
  return solar;
}

/** The id of the star that was generated at a place. */
export function starId(world: WorldInfo, place: Place): string {
  return `s${cellOf(place, world.sectorLy).join("_")}`;
}

/** From the corner that the columns count from. */
export function starOffset(world: WorldInfo, stars: StarColumns, row: number): Vec3 {
  const step = world.sectorLy / STEPS_PER_SECTOR;
  return [(stars.x[row] ?? 0) * step, (stars.y[row] ?? 0) * step, (stars.z[row] ?? 0) * step];
}

function includes(rising: readonly number[], row: number): boolean {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((rising[middle] ?? 0) < row) low = middle + 1;
    else high = middle;
  }
  return rising[low] === row;
}

export function starAt(
  world: WorldInfo,
  corner: Place,
  stars: StarColumns,
  row: number,
): WorldObject {
  const place = moved(corner, starOffset(world, stars, row));
  const traits = stars.traits[row] ?? 0;
  return create(ObjectSchema, {
    id: starId(world, place),
    kind: "star",
    name: stars.name[row],
    ...coordinates(place),
    spectralType: world.spectralTypes[stars.spectralType[row] ?? 0],
    temperatureK: stars.temperatureK[row],
    luminositySolar: luminosityOfStep(stars.luminosityStep[row] ?? 0),
    population: traits & 4 ? "II" : "I",
    starCount: (traits & 3) + 1,
    realm: stars.realmNames[stars.realm[row] ?? 0],
    traits: stars.withTrait.filter(({ rows }) => includes(rows, row)).map(({ name }) => name),
  });
}
