// Space from above: the stars in view, and the planets that scans have found.

import { at } from "@farfield/client";

import { type Point, pointOf, positionOf } from "../ship.js";
import type { Camera } from "./camera.js";
import { globeOf } from "./globe.js";
import { drawEffects, drawPointer, drawShips } from "./overlay.js";
import { AMBER, colourOf, glow, label, oval, type Pen, ring } from "./paint.js";
import type { Pictures } from "./pictures.js";
import { type Pilot, type Prospect, RING_LY } from "./pilot.js";
import { drawSky } from "./sky.js";

const PLANET_PIXELS = 21;
const STAR_COLOURS = [
  { belowK: 3700, rgb: "255 132 92" },
  { belowK: 5200, rgb: "255 184 108" },
  { belowK: 6200, rgb: "255 226 160" },
  { belowK: 8000, rgb: "236 238 255" },
  { belowK: Infinity, rgb: "150 188 255" },
];

interface Star extends Point {
  name: string;
  rgb: string;
  radius: number;
}

export class SpaceScene {
  #stars: Star[] | undefined;
  readonly #globes = new Map<string, OffscreenCanvas>();

  constructor(
    private readonly camera: Camera,
    private readonly pilot: Pilot,
    private readonly pictures: Pictures,
  ) {
    for (const event of ["chunk", "dropped"] as const)
      pilot.ship.client.on(event, () => (this.#stars = undefined));
  }

  draw(): void {
    const { camera, pilot } = this;
    drawSky(camera, pilot.ship.at);
    for (const star of (this.#stars ??= this.#listStars())) {
      this.#drawIfShown(star, (pen) => {
        glow(pen, star.rgb, star.radius * 9, 0.85);
        oval(pen, `rgb(${star.rgb})`, 0, 0, star.radius);
        oval(pen, "#fffffff0", 0, 0, star.radius * 0.72);
        label(pen, star.name, star.radius + 14, "#a3b0c9", true);
      });
    }
    const prospects = [...pilot.prospects.values()];
    for (const { planet } of prospects)
      this.#drawIfShown(pointOf(planet), (pen) =>
        ring(pen, "#a3b0c930", RING_LY * camera.scale, 1),
      );
    for (const prospect of prospects)
      this.#drawIfShown(prospect.at, (pen) => this.#drawPlanet(pen, prospect));
    drawShips(camera, pilot);
    const [home] = pilot.ownBases;
    if (home) drawPointer(camera, pointOf(home), "Your base", colourOf(home.owner));
    drawEffects(camera, pilot);
  }

  #drawIfShown(point: Point, draw: (pen: Pen) => void): void {
    const pixel = this.camera.toScreen(point);
    if (this.camera.shows(pixel, 120)) this.camera.at(pixel, draw);
  }

  #listStars(): Star[] {
    const { client, at: here } = this.pilot.ship;
    const stars: Star[] = [];
    client.forEach(at(positionOf(here)), (star) => {
      stars.push({
        x: here.x + star.offsetLy[0],
        y: here.y + star.offsetLy[1],
        name: star.describe().name,
        rgb: STAR_COLOURS.find(({ belowK }) => star.temperatureK < belowK)?.rgb ?? "",
        radius: Math.min(Math.max(9 + 1.8 * Math.log10(star.luminositySolar), 3), 14),
      });
    });
    return stars;
  }

  #drawPlanet(pen: Pen, { planet, at: shown }: Prospect): void {
    const { pilot } = this;
    const map =
      !this.#globes.has(planet.id) &&
      this.pictures.get(`surfaces/${planet.id}/0/0/0.png?bare=true`);
    if (map) this.#globes.set(planet.id, globeOf(map));
    const globe = this.#globes.get(planet.id);
    glow(pen, "130 180 255", 2.4 * PLANET_PIXELS, 0.8);
    oval(pen, "#2a3550", 0, 0, PLANET_PIXELS - 1);
    if (globe)
      pen.drawImage(globe, -PLANET_PIXELS, -PLANET_PIXELS, 2 * PLANET_PIXELS, 2 * PLANET_PIXELS);
    if (pilot.planetAtHand === planet) ring(pen, AMBER, PLANET_PIXELS + 6, 2);
    const bases = pilot.bases.filter(({ site }) => site?.planet === planet.id).length;
    const settled = bases === 0 ? "" : ` · ${bases} ${bases === 1 ? "base" : "bases"}`;
    const side = shown.y > pointOf(planet).y ? 1 : -1;
    label(pen, planet.name + settled, side * (PLANET_PIXELS + 18), settled ? "#fff" : AMBER);
  }
}
