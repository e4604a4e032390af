import { at, type Place, type Vec3, type WorldObject } from "@farfield/client";
import * as three from "three";

import type { Explorer } from "../explorer.js";
import { Frame } from "../galaxy/frame.js";
import noise from "../graphics/noise.glsl";
import { noiseTexture } from "../graphics/noise.js";
import type { Stage } from "../graphics/stage.js";
import { urlOf } from "../link/http.js";
import { Latest } from "../ui/lifetime.js";
import cloudFragment from "./cloud.frag.glsl";
import cloudVertex from "./cloud.vert.glsl";
import copyFragment from "./copy.frag.glsl";
import glowFragment from "./glow.frag.glsl";
import screenVertex from "./screen.vert.glsl";

export interface Feature {
  object: WorldObject;
  offsetLy: Vec3;
}

// A branch of cloud.frag.glsl, and a strength.
const CLOUD_LOOKS: Record<string, [number, number]> = {
  dust_cloud: [0, 0.8],
  emission_nebula: [1, 1],
  young_region: [2, 0.7],
  open_cluster: [2, 1.2],
  globular_cluster: [3, 0.9],
  galaxy: [3, 0.8],
};
const MAX_CLOUDS = 200;
// From farther than this many radii, a galaxy is only a smudge.
const GLOW_RADII = 12;
// How far from a galaxy's centre its maps' slab may reach, and at the least.
const [MAP_RADII, MAP_LY] = [2.6, 130_000];

function screenQuad(fragmentShader: string, uniforms: Record<string, three.IUniform>): three.Mesh {
  const material = new three.ShaderMaterial({
    vertexShader: screenVertex,
    fragmentShader,
    uniforms,
    depthTest: false,
  });
  return Object.assign(new three.Mesh(new three.PlaneGeometry(2, 2), material), {
    frustumCulled: false,
  });
}

function seedOf(id: string): number {
  let seed = 0;
  for (let i = 0; i < id.length; ++i) seed = (seed * 31 + id.charCodeAt(i)) % 9973;
  return seed / 9973;
}

async function lightMap(app: Explorer, frame: Frame, signal: AbortSignal): Promise<three.Texture> {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 512 });
  const quarters = [0, 1, 2, 3].map(async (quarter) => {
    const [x, y] = [quarter % 2, quarter >> 1];
    const url = urlOf(`v1/maps/colour/1/${x}/${y}.png`, {
      ...frame.query,
      span_ly: frame.spanLy,
    });
    const picture = await app.http.picture(url, signal);
    canvas.getContext("2d")?.drawImage(picture, 256 * x, 256 * y);
  });
  await Promise.all(quarters);
  return Object.assign(new three.CanvasTexture(canvas), { flipY: false });
}

async function dustMap(app: Explorer, frame: Frame, signal: AbortSignal): Promise<three.Texture> {
  const url = urlOf("v1/maps/dust/0/0/0.json", { ...frame.query, span_ly: frame.spanLy });
  const { values } = await app.http.json<{ values: number[] }>(url, signal);
  const halves = Uint16Array.from(values, (value) => three.DataUtils.toHalfFloat(value));
  const texture = new three.DataTexture(halves, 256, 256, three.RedFormat, three.HalfFloatType);
  texture.minFilter = texture.magFilter = three.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** What lies behind the stars: the galaxy's glow, its nebulae and dust, and other galaxies. */
export class Backdrop {
  readonly #target = new three.WebGLRenderTarget(1, 1, { depthBuffer: false });
  readonly #uniforms = {
    noiseMap: { value: noiseTexture() },
    lightMap: { value: new three.Texture() },
    dustMap: { value: new three.Texture() },
    mapSpan: { value: 0 },
    roundness: { value: 0 },
    exposure: { value: 1 },
    eye: { value: new three.Vector3() },
    rays: { value: new three.Matrix3() },
  };
  readonly #glow = screenQuad(noise + glowFragment, this.#uniforms);
  readonly #copy = screenQuad(copyFragment, { picture: { value: this.#target.texture } });
  readonly #clouds = new three.Mesh(
    new three.InstancedBufferGeometry(),
    new three.ShaderMaterial({
      vertexShader: cloudVertex,
      fragmentShader: noise + cloudFragment,
      uniforms: this.#uniforms,
      transparent: true,
      premultipliedAlpha: true,
      depthTest: false,
    }),
  );
  #wantedGalaxy: string | undefined;
  #frame: Frame | undefined;
  readonly #loading = new Latest();

  constructor(
    private readonly app: Explorer,
    private readonly stage: Stage,
    private readonly onchange: () => void,
  ) {
    this.#clouds.frustumCulled = false;
    this.setFeatures([], new three.Vector3());
  }

  /** `eye` is the camera, from the same origin as the features. */
  setFeatures(features: Feature[], eye: three.Vector3): void {
    const seen = features.map((feature) => {
      const awayLy = eye.distanceTo(new three.Vector3(...feature.offsetLy));
      return { ...feature, awayLy, size: feature.object.radiusLy / awayLy };
    });
    seen.sort((a, b) => b.size - a.size);
    const host = seen.find(({ object, size }) => object.kind === "galaxy" && size > 1 / GLOW_RADII);
    const mapped = host && this.#mayMap(host.object) ? host : undefined;
    this.#enter(mapped?.object);
    const clouds = seen
      .filter((cloud) => cloud !== host && cloud.object.kind in CLOUD_LOOKS && cloud.size > 0.002)
      .slice(0, MAX_CLOUDS)
      .sort((a, b) => b.awayLy - a.awayLy);
    const column = (
      width: number,
      of: (cloud: (typeof clouds)[0]) => number[],
    ): three.BufferAttribute =>
      new three.InstancedBufferAttribute(new Float32Array(clouds.flatMap(of)), width);
    const style = ({ object, awayLy }: (typeof clouds)[0]): number[] => {
      const [look = 0, strength = 0] = CLOUD_LOOKS[object.kind] ?? [];
      const haze = object.kind === "galaxy" ? 1 : Math.exp(-awayLy / 6000);
      return [look, seedOf(object.id), strength * haze];
    };
    const geometry = new three.InstancedBufferGeometry()
      .setIndex([0, 1, 2, 0, 2, 3])
      .setAttribute(
        "position",
        new three.Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3),
      )
      .setAttribute(
        "sphere",
        column(4, ({ offsetLy, object }) => [...offsetLy, object.radiusLy]),
      )
      .setAttribute("style", column(3, style))
      .setAttribute(
        "pole",
        column(3, ({ object }) => (object.pole.length ? object.pole : [0, 0, 0])),
      );
    geometry.instanceCount = clouds.length;
    this.#clouds.geometry.dispose();
    this.#clouds.geometry = geometry;
  }

  /** Paints it afresh, with `share` of the screen's pixels each way. */
  paint(place: Place, share: number): void {
    const { renderer, camera, width, height } = this.stage;
    const uniforms = this.#uniforms;
    const frame = this.#frame;
    if (frame?.galaxy) {
      const eye = uniforms.eye.value.set(...frame.toMap(place)).divideScalar(frame.galaxy.radiusLy);
      const reach = Math.tan((camera.fov * Math.PI) / 360);
      uniforms.rays.value
        .copy(frame.axes)
        .transpose()
        .multiply(new three.Matrix3().setFromMatrix4(camera.matrixWorld))
        .multiply(new three.Matrix3(reach * camera.aspect, 0, 0, 0, reach, 0, 0, 0, 1));
      // Eyes adapt: to the faint galaxy from outside, and to the glare of its core from within.
      const outside = three.MathUtils.smoothstep(Math.abs(eye.z), 0.01, 0.3);
      const core = Math.exp(-eye.lengthSq() * 14);
      uniforms.exposure.value = (0.24 + 0.6 * outside) / (1 + 4 * core);
    }
    this.#target.setSize(Math.ceil(width * share), Math.ceil(height * share));
    renderer.setRenderTarget(this.#target);
    renderer.setClearColor(new three.Color().setRGB(0.008, 0.011, 0.024));
    renderer.clear();
    if (frame) renderer.render(this.#glow, camera);
    renderer.render(this.#clouds, camera);
    renderer.setRenderTarget(null);
  }

  /** Fills the screen with what was last painted. */
  draw(): void {
    this.stage.renderer.render(this.#copy, this.stage.camera);
  }

  #mayMap(galaxy: WorldObject): boolean {
    const { app } = this;
    const reachLy = Math.max(MAP_RADII * galaxy.radiusLy, MAP_LY);
    return app.may("maps") && (app.region?.holds(at(galaxy), reachLy) ?? true);
  }

  #enter(galaxy: WorldObject | undefined): void {
    if (galaxy?.id === this.#wantedGalaxy) return;
    this.#wantedGalaxy = galaxy?.id;
    this.#frame = undefined;
    const signal = this.#loading.next();
    if (!galaxy) return;
    this.app.run(async () => {
      const frame = await Frame.of(this.app, galaxy, signal);
      const [light, dust] = await Promise.all([
        lightMap(this.app, frame, signal),
        dustMap(this.app, frame, signal),
      ]);
      signal.throwIfAborted();
      const uniforms = this.#uniforms;
      uniforms.lightMap.value.dispose();
      uniforms.dustMap.value.dispose();
      uniforms.lightMap.value = light;
      uniforms.dustMap.value = dust;
      uniforms.mapSpan.value = frame.spanLy / galaxy.radiusLy;
      uniforms.roundness.value = { elliptical: 1, irregular: 0.3 }[galaxy.shape] ?? 0;
      this.#frame = frame;
      this.onchange();
    });
  }
}
