import {
  type Body,
  bodyOffset,
  type Globe,
  type Palettes,
  type System,
  toBodyAxes,
} from "@farfield/client";
import * as three from "three";

import { StarPoints } from "../graphics/star_points.js";
import { starColour } from "../graphics/starlight.js";
import { ringsOf } from "../system/models.js";
import { clamp } from "../ui/format.js";
import air from "./air.glsl";
import buildingVertex from "./building.vert.glsl";
import groundFragment from "./ground.frag.glsl";
import groundVertex from "./ground.vert.glsl";
import type { Look } from "./patch.js";
import shade from "./shade.glsl";
import skyFragment from "./sky.frag.glsl";
import skyVertex from "./sky.vert.glsl";
import { bearingsOf, type Viewpoint } from "./viewpoint.js";

// A tile is kilometres wide, so true hills would be flat beside a house, and the sky below its roof.
// This is for an Earth, whose map is so wide. A smaller body, with fewer tiles, is more rugged.
const [RADII_PER_HEIGHT, EARTH_WIDTH] = [5e-5, 9000];
const AIR_EXAGGERATION = 9;
const [LEAST_SCALE_HEIGHT, MOST_SCALE_HEIGHT] = [0.006, 0.016];
const SUN_KELVIN = 5770;

type Uniforms = Record<string, three.IUniform>;

/** The star that gives a body the most light, and the way to it along the system's axes. */
function sunOf(system: System, body: Body, days: number): { star?: Body; way: three.Vector3 } {
  const here = new three.Vector3(...bodyOffset(system, body.id, days));
  const suns = system.stars.map((star) => {
    const way = new three.Vector3(...bodyOffset(system, star.id, days)).sub(here);
    return { star, way, flux: (star.luminositySolar ?? 0) / way.lengthSq() };
  });
  return suns.sort((a, b) => b.flux - a.flux)[0] ?? { way: here.negate() };
}

function airOf(globe: Globe, { pressureBar }: Body): Uniforms {
  const scaleHeight = (AIR_EXAGGERATION * globe.scaleHeightM) / globe.radiusM;
  const thickness = globe.width > 0 ? clamp(pressureBar ** 0.3, 0.15, 1.15) : 0.7;
  return {
    skyColour: {
      value: new three.Color().setStyle(globe.skyColour || "#000", three.LinearSRGBColorSpace),
    },
    scaleHeight: { value: clamp(scaleHeight, LEAST_SCALE_HEIGHT, MOST_SCALE_HEIGHT) },
    thickness: { value: globe.skyColour ? thickness : 0 },
  };
}

/** What is round a globe: its air, its rings and the stars, and the light on its ground. */
export class Scenery extends three.Group implements Look {
  readonly stars = new StarPoints();
  readonly radiiPerMetre: number;
  readonly water: number;
  readonly lava: number;
  readonly #sunward = new three.Vector3();
  readonly #uniforms: Uniforms;

  constructor(
    private readonly system: System,
    private readonly body: Body,
    globe: Globe,
    palettes: Palettes | undefined,
    days: number,
  ) {
    super();
    const { width, metresPerHeight } = globe;
    const exaggerated =
      width > 0 ? (RADII_PER_HEIGHT * Math.sqrt(EARTH_WIDTH / width)) / metresPerHeight : 0;
    this.radiiPerMetre = Math.max(exaggerated, 1 / globe.radiusM);
    this.water = palettes?.grounds.indexOf("water") ?? -1;
    this.lava = palettes?.grounds.indexOf("lava") ?? -1;
    // Eyes get used to a star's colour, so only a hint of it is left.
    const kelvin = sunOf(system, body, days).star?.temperatureK ?? SUN_KELVIN;
    const sunColour = new three.Vector3(...starColour(kelvin).map((part) => part ** 0.08));
    this.#uniforms = {
      ...airOf(globe, body),
      sunward: { value: this.#sunward },
      sunColour: { value: sunColour },
    };
    this.stars.renderOrder = -1;
    this.add(this.stars, this.#sky(), ...ringsOf(body, this.#sunward));
  }

  materialFor(picture: three.Texture): three.ShaderMaterial {
    return this.#lit(groundVertex, { picture: { value: picture } });
  }

  buildingMaterial(uniforms: Uniforms): three.ShaderMaterial {
    return this.#lit(buildingVertex, uniforms);
  }

  /** Puts the star where it is at that time. */
  lightAt(days: number): void {
    const { way } = sunOf(this.system, this.body, days);
    this.#sunward.fromArray(toBodyAxes(this.body, way.normalize().toArray(), days));
  }

  /** Puts the star high over the camera's left shoulder, wherever it goes. */
  lightFor(view: Viewpoint): void {
    const { up, right, ahead } = bearingsOf(view);
    this.#sunward.copy(up).addScaledVector(right, -0.95).addScaledVector(ahead, -0.3).normalize();
  }

  /** Turns the stars, which are along the system's axes, as the globe's own turning does. */
  turnSky(eye: three.Vector3, days: number): void {
    const axis = (x: number, y: number, z: number): three.Vector3 =>
      new three.Vector3(...toBodyAxes(this.body, [x, y, z], days));
    const turn = new three.Matrix4().makeBasis(axis(1, 0, 0), axis(0, 1, 0), axis(0, 0, 1));
    this.stars.setRotationFromMatrix(turn);
    this.stars.position.copy(eye);
  }

  #lit(vertex: string, uniforms: Uniforms): three.ShaderMaterial {
    return new three.ShaderMaterial({
      vertexShader: air + shade + vertex,
      fragmentShader: air + groundFragment,
      uniforms: { ...this.#uniforms, ...uniforms },
    });
  }

  #sky(): three.Mesh {
    const material = new three.ShaderMaterial({
      vertexShader: skyVertex,
      fragmentShader: air + skyFragment,
      uniforms: this.#uniforms,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
    });
    const sky = new three.Mesh(new three.PlaneGeometry(2, 2), material);
    return Object.assign(sky, { frustumCulled: false, renderOrder: -1 });
  }
}
