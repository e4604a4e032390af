import { LinearSRGBColorSpace, PerspectiveCamera, Vector3, WebGLRenderer } from "three";

import { h, picture } from "../ui/dom.js";
import { LabelLayer } from "../ui/labels.js";
import { until } from "../ui/lifetime.js";

/** A 3D picture that fills its screen, with a camera whose up is +z and a layer of names. */
export class Stage {
  readonly canvas = h("canvas", { className: "fill" });
  readonly labels = new LabelLayer();
  readonly element = h("div", { className: "scene" }, this.canvas, this.labels.element);
  readonly camera: PerspectiveCamera;
  readonly renderer: WebGLRenderer;
  /** Set it to have the next frame drawn. */
  stale = true;
  width = 1;
  height = 1;

  readonly #fov: number;

  /** On a picture narrower than `leastAspect`, the camera widens to show as much from side to side. */
  constructor(
    name: string,
    camera: PerspectiveCamera,
    private readonly leastAspect: number,
    antialias: boolean,
  ) {
    picture(this.canvas, name);
    this.#fov = camera.fov;
    const context = this.canvas.getContext("webgl2", { antialias, alpha: false });
    if (!context) throw new Error("This screen needs WebGL 2, which the browser has turned off.");
    this.renderer = new WebGLRenderer({ canvas: this.canvas, context });
    // The shaders here give the screen's own values.
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.autoClear = false;
    this.camera = camera;
    camera.up.set(0, 0, 1);
    this.canvas.addEventListener("webglcontextrestored", () => (this.stale = true));
  }

  /** Calls `frame` before each of the screen's frames, until `signal` is aborted. */
  animate(signal: AbortSignal, frame: (seconds: number) => void): void {
    let lastMs = performance.now();
    this.stale = true;
    this.renderer.setAnimationLoop(() => {
      const nowMs = performance.now();
      this.#fit();
      frame((nowMs - lastMs) / 1000);
      lastMs = nowMs;
    });
    until(signal, () => this.renderer.setAnimationLoop(null));
  }

  /** Where a point is drawn. One behind the camera is far off the picture. */
  pixelOf(point: Vector3): { x: number; y: number } {
    const seen = new Vector3().copy(point).applyMatrix4(this.camera.matrixWorldInverse);
    if (seen.z >= 0) return { x: -1e6, y: -1e6 };
    const scale = this.focalPixels / -seen.z;
    return { x: this.width / 2 + seen.x * scale, y: this.height / 2 - seen.y * scale };
  }

  /** Pixels for each unit of length, one unit away. */
  get focalPixels(): number {
    return this.height / 2 / Math.tan((this.camera.fov * Math.PI) / 360);
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width * height === 0 || (width === this.width && height === this.height)) return;
    [this.width, this.height] = [width, height];
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    const reach =
      Math.tan((this.#fov * Math.PI) / 360) * Math.max(this.leastAspect / this.camera.aspect, 1);
    this.camera.fov = (Math.atan(reach) * 360) / Math.PI;
    this.camera.updateProjectionMatrix();
    this.stale = true;
  }
}
