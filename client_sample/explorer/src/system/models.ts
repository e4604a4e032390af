// How each sort of body is drawn. Every model is one unit in radius, with its pole along z.

import type { Body, WorldInfo } from "@farfield/client";
import * as three from "three";

import noise from "../graphics/noise.glsl";
import { noiseTexture } from "../graphics/noise.js";
import { starCss } from "../graphics/starlight.js";
import { siteColour } from "../ui/tables.js";
import vertexShader from "./body.vert.glsl";
import planetFragment from "./planet.frag.glsl";
import ringsFragment from "./rings.frag.glsl";

const EARTH_RADIUS_KM = 6371;
const PLAIN = [0x5b5652, 0x8d867e, 0xb9b2a8];
const PALETTES: Record<string, number[]> = {
  desert: [0x96552e, 0xcf9a5a, 0xeccf9a],
  terran: [0x2c6433, 0x5f9445, 0xc2b078],
  ocean: [0x3b7a4a, 0x4f8fc8, 0xd0c590],
  ice: [0x7fa3bd, 0xcfe0ec, 0xffffff],
  lava: [0x1d1514, 0x6b3020, 0x4a3a35],
  sub_neptune: [0x4f8f96, 0x83bcb8, 0xc5e3d8],
  ice_giant: [0x2f5cb8, 0x5c94dd, 0xa9d2f2],
  gas_giant: [0x9a5f3c, 0xd9b086, 0xf3e6cf],
  brown_dwarf: [0x3a1220, 0x8a3038, 0xc0583f],
};
const BANDED = ["sub_neptune", "ice_giant", "gas_giant", "brown_dwarf"];
const noiseMap = { value: noiseTexture() };

function rgb(hex: number): three.Color {
  return new three.Color().setHex(hex, three.LinearSRGBColorSpace);
}

export function bodyColour(world: WorldInfo, { role, kind, temperatureK = 0 }: Body): string {
  if (role === "site") return siteColour(world, kind, "orbit");
  if (role === "star") return kind === "black_hole" ? "#8b7bb8" : starCss(temperatureK);
  return `#${(PALETTES[kind] ?? PLAIN)[1]?.toString(16) ?? ""}`;
}

function glow(colour: string, dark: boolean): three.Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 512 });
  const pen = canvas.getContext("2d");
  if (pen) {
    const fade = pen.createRadialGradient(256, 256, 0, 256, 256, 256);
    fade.addColorStop(dark ? 0.15 : 0.12, dark ? "#000" : "#fff");
    for (let r = 0.165; r <= 1; r += 0.01) {
      const share = r < 0.17 ? 100 : Math.round((1500 * (1 - r) ** 2) / (r / 0.17) ** 1.5) / 15;
      fade.addColorStop(r, colour.replace(")", ` / ${share}%)`));
    }
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 512, 512);
  }
  const map = new three.CanvasTexture(canvas);
  const sprite = new three.Sprite(new three.SpriteMaterial({ map, depthWrite: false }));
  sprite.scale.setScalar(12);
  return sprite;
}

/** A diamond in a ring. It stands for a site of any kind, so its faces are shaded by no star. */
function beacon(colour: string): three.Object3D[] {
  const color = new three.Color().setStyle(colour, three.LinearSRGBColorSpace);
  const geometry = new three.OctahedronGeometry(0.72).scale(0.8, 0.8, 1.35);
  const shades = [1, 0.4, 0.55, 0.75, 0.6, 0.3, 0.45, 0.88];
  const faces = shades.flatMap((shade) => Array<number>(9).fill(shade));
  geometry.setAttribute("color", new three.Float32BufferAttribute(faces, 3));
  return [
    new three.Mesh(geometry, new three.MeshBasicMaterial({ color, vertexColors: true })),
    new three.Mesh(
      new three.TorusGeometry(1, 0.045, 8, 64),
      new three.MeshBasicMaterial({ color }),
    ),
  ];
}

function seedOf({ seed }: Body): number {
  return Number(seed % 3200n) / 100;
}

/** One mesh, or none for a body that has no rings. */
export function ringsOf(body: Body, sunward: three.Vector3): three.Mesh[] {
  if (body.ringsOuterKm === 0) return [];
  const radiusKm = body.radiusEarth * EARTH_RADIUS_KM;
  const [inner, outer] = [body.ringsInnerKm / radiusKm, body.ringsOuterKm / radiusKm];
  const material = new three.ShaderMaterial({
    vertexShader,
    fragmentShader: noise + ringsFragment,
    uniforms: { noiseMap, sunward: { value: sunward }, seed: { value: seedOf(body) } },
    transparent: true,
    side: three.DoubleSide,
    depthWrite: false,
  });
  return [new three.Mesh(new three.RingGeometry(inner, outer, 192), material)];
}

export class Model extends three.Group {
  /** The direction of its star. */
  readonly sunward = new three.Vector3(1, 0, 0);
  readonly #surface = { surfaceMap: { value: new three.Texture() }, mapped: { value: 0 } };

  /** A small model keeps a bright night side, or it would be lost against the sky. */
  constructor(world: WorldInfo, body: Body, large: boolean) {
    super();
    if (body.gone || body.role === "barycentre" || body.role === "belt") return;
    if (body.role === "site") {
      this.add(...beacon(bodyColour(world, body)));
      return;
    }
    const smoulders = body.kind === "brown_dwarf";
    if (body.role === "star" && !smoulders) {
      const dark = body.kind === "black_hole";
      this.add(glow(dark ? "rgb(140 120 200)" : starCss(body.temperatureK ?? 0), dark));
      return;
    }
    const banded = BANDED.includes(body.kind);
    const kelvin = body.temperatureK ?? 0;
    const wet = kelvin > 250 && !banded;
    const air = body.pressureBar > 0.05 ? (wet ? 0x4f8fe8 : 0x6a5a48) : 0;
    const uniforms = {
      noiseMap,
      ...this.#surface,
      palette: { value: (PALETTES[body.kind] ?? PLAIN).map(rgb) },
      air: { value: rgb(air) },
      sunward: { value: this.sunward },
      seed: { value: seedOf(body) },
      night: { value: smoulders ? 1 : large ? 0.07 : 0.45 },
      banded: { value: Number(banded) },
      water: { value: wet ? body.waterShare : 0 },
      molten: { value: Number(body.kind === "lava") },
      clouds: { value: wet && air && body.waterShare > 0.05 ? 0.85 : 0 },
      iceLine: { value: wet && body.waterShare > 0 ? 0.55 + (kelvin - 250) / 110 : 9 },
    };
    const fragmentShader = noise + planetFragment;
    const material = new three.ShaderMaterial({ vertexShader, fragmentShader, uniforms });
    this.add(
      new three.Mesh(new three.SphereGeometry(1, 64, 32), material),
      ...ringsOf(body, this.sunward),
    );
    this.rotation.set((body.inclination ?? 0) + body.tilt, 0, body.ascendingNode ?? 0, "ZXY");
  }

  /** Wraps the globe in its real map, which is equirectangular with north at the top. */
  showSurface(picture: ImageBitmap): void {
    this.#surface.surfaceMap.value = Object.assign(new three.CanvasTexture(picture), {
      flipY: false,
      wrapS: three.RepeatWrapping,
    });
    this.#surface.mapped.value = 1;
  }
}

/** Frees what the graphics card holds for everything under `root`. */
export function dispose(root: three.Object3D): void {
  root.traverse((object) => {
    const { geometry, material } = object as Partial<
      three.Mesh<three.BufferGeometry, three.SpriteMaterial & three.ShaderMaterial>
    >;
    geometry?.dispose();
    material?.map?.dispose();
    if (material?.isShaderMaterial)
      (material.uniforms.surfaceMap?.value as three.Texture | undefined)?.dispose();
    material?.dispose();
  });
}
