// A planet from above: the world's pictures of the ground, and what stands on it.

import { overlap, type Surface, type WorldObject } from "@farfield/client";

import { LAND_TILES, oreIn, priceAt } from "../rules.js";
import { whereIs } from "../ship.js";
import type { Camera } from "./camera.js";
import { drawEffects, drawPointer, drawShips } from "./overlay.js";
import { AMBER, colourOf, glow, label, oval, type Pen } from "./paint.js";
import type { Pictures } from "./pictures.js";
import type { Pilot } from "./pilot.js";
import { drawBase, drawDeposit, drawLand, drawPlot } from "./sprites.js";

const ZOOM = 10;
const PICTURE_TILES = 2 ** (14 - ZOOM);

export class GroundScene {
  constructor(
    private readonly camera: Camera,
    private readonly pilot: Pilot,
    private readonly pictures: Pictures,
  ) {}

  draw(surface: Surface): void {
    const { camera, pilot } = this;
    const { ship } = pilot;
    this.#drawGround(surface);
    this.#each("land", (pen, { owner }) => drawLand(pen, owner, LAND_TILES * camera.scale));
    if (pilot.ownBases.length === 0) this.#drawPlot(surface);
    this.#each("deposit", (pen, deposit) => drawDeposit(pen, deposit.id, oreIn(deposit)));
    this.#each("base", (pen, base) => drawBase(pen, base.owner, oreIn(base)));
    this.#each("deposit", (pen, deposit) => {
      if (oreIn(deposit) > 0) label(pen, `${oreIn(deposit)} ore`, 42, AMBER);
    });
    this.#each("base", (pen, base) => {
      const terms =
        base.owner === ship.player ? "Your base" : `${base.owner} · pays ${priceAt(base)}`;
      label(pen, `${terms} · ${oreIn(base)} ore`, 68, colourOf(base.owner));
    });
    if (pilot.mining) this.#drawBeam(pilot.mining);
    drawShips(camera, pilot);
    this.#drawPointers(surface);
    drawEffects(camera, pilot);
  }

  #each(kind: string, draw: (pen: Pen, object: WorldObject) => void): void {
    const { camera } = this;
    for (const object of this.pilot.onGround) {
      const pixel = camera.toScreen(whereIs(object));
      if (object.kind === kind && camera.shows(pixel, LAND_TILES * camera.scale))
        camera.at(pixel, (pen) => draw(pen, object));
    }
  }

  /** It also asks for the pictures that are just off the screen. */
  #drawGround({ planet, height }: Surface): void {
    const { camera } = this;
    const { pen } = camera;
    const side = PICTURE_TILES * camera.scale;
    const corner = camera.toWorld({ x: 0, y: 0 });
    const [west, north] = [
      Math.round(corner.x * camera.scale),
      Math.round(corner.y * camera.scale),
    ];
    pen.fillStyle = "#070b18";
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.imageSmoothingEnabled = false;
    for (
      let row = Math.floor(north / side - 0.5);
      (row - 0.5) * side < north + camera.height;
      ++row
    ) {
      if (row < 0 || row * PICTURE_TILES >= height) continue;
      for (
        let column = Math.floor(west / side - 0.5);
        (column - 0.5) * side < west + camera.width;
        ++column
      ) {
        const picture = this.pictures.get(
          `surfaces/${planet}/${ZOOM}/${column}/${row}.png?bare=true`,
        );
        if (picture) pen.drawImage(picture, column * side - west, row * side - north, side, side);
      }
    }
    pen.imageSmoothingEnabled = true;
  }

  /** The land that a base would claim here, in red if some of it is taken. */
  #drawPlot({ width }: Surface): void {
    const { camera, pilot } = this;
    const [x, y] = [Math.floor(pilot.ship.at.x), Math.floor(pilot.ship.at.y)];
    const half = (LAND_TILES - 1) / 2;
    const plot = { x: x - half, y: y - half, width: LAND_TILES, height: LAND_TILES };
    const taken = pilot.onGround.some(({ site }) => site && overlap(site, plot, width));
    camera.at(camera.middle, (pen) =>
      drawPlot(pen, taken ? "#ff5a4f" : "#fff", LAND_TILES * camera.scale),
    );
  }

  #drawBeam(deposit: WorldObject): void {
    const { camera } = this;
    const pixel = camera.toScreen(whereIs(deposit));
    const [x, y] = [camera.middle.x - pixel.x, camera.middle.y - pixel.y];
    camera.at(pixel, (pen) => {
      pen.beginPath();
      pen.moveTo(0, 0);
      pen.lineTo(x, y);
      for (const [colour, width] of [
        ["#ffb03070", 9],
        ["#fff3c4", 2.5],
      ] as const) {
        [pen.strokeStyle, pen.lineWidth] = [colour, width];
        pen.stroke();
      }
      glow(pen, "255 243 196", 30, 1);
      for (let i = 0; i < 4; ++i) {
        const along = (performance.now() / 600 + i / 4) % 1;
        oval(pen, AMBER, x * along, y * along, 4.5);
      }
    });
  }

  /** To what the last scan found, to the player's own base and, with ore to sell, to a neighbour's. */
  #drawPointers({ planet }: Surface): void {
    const { camera, pilot } = this;
    const { ship } = pilot;
    const here = pilot.bases.filter(({ site }) => site?.planet === planet);
    const lead = ship.nearestOf(pilot.leads);
    const home = ship.nearestOf(here.filter(({ owner }) => owner === ship.player));
    const market = ship.nearestOf(here.filter(({ owner }) => owner !== ship.player));
    if (lead) drawPointer(camera, whereIs(lead), "Ore", AMBER);
    if (home) drawPointer(camera, whereIs(home), "Your base", colourOf(home.owner));
    if (market && ship.ore > 0)
      drawPointer(
        camera,
        whereIs(market),
        `${market.owner} · pays ${priceAt(market)}`,
        colourOf(market.owner),
      );
  }
}
