import type { Vec3 } from "@farfield/client";
import { AdditiveBlending, BufferAttribute, BufferGeometry, Points, ShaderMaterial } from "three";

import fragmentShader from "./star.frag.glsl";
import vertexShader from "./star.vert.glsl";
import { absoluteMagnitude, starColour } from "./starlight.js";

export interface Shining {
  offsetLy: Vec3;
  temperatureK: number;
  luminositySolar: number;
}

/** Stars drawn in their own colours, each as bright as it looks from the camera. */
export class StarPoints extends Points<BufferGeometry, ShaderMaterial> {
  readonly uniforms = {
    limit: { value: 7 },
    rangeLy: { value: 1e30 },
    pixelRatio: { value: 1 },
  };
  /** Absolute, in the order that the stars were given. */
  magnitudes = new Float32Array();

  constructor() {
    super();
    this.material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: this.uniforms,
      blending: AdditiveBlending,
      depthTest: false,
      depthWrite: false,
    });
    this.frustumCulled = false;
    this.onBeforeRender = (renderer) => (this.uniforms.pixelRatio.value = renderer.getPixelRatio());
  }

  setStars(stars: readonly Shining[]): void {
    const positions = new Float32Array(3 * stars.length);
    const tints = new Float32Array(3 * stars.length);
    this.magnitudes = new Float32Array(stars.length);
    stars.forEach(({ offsetLy, temperatureK, luminositySolar }, i) => {
      positions.set(offsetLy, 3 * i);
      tints.set(starColour(temperatureK), 3 * i);
      this.magnitudes[i] = absoluteMagnitude(luminositySolar, temperatureK);
    });
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("tint", new BufferAttribute(tints, 3))
      .setAttribute("magnitude", new BufferAttribute(this.magnitudes, 1));
  }
}
