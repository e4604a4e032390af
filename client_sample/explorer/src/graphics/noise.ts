import { Data3DTexture, LinearFilter, MathUtils, RepeatWrapping } from "three";

const SIZE = 32;

/** Four channels of random values, which noise.glsl smooths. It is the same on every visit. */
export function noiseTexture(): Data3DTexture {
  MathUtils.seededRandom(1);
  const values = Uint8Array.from({ length: 4 * SIZE ** 3 }, () => 256 * MathUtils.seededRandom());
  const texture = new Data3DTexture(values, SIZE, SIZE, SIZE);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}
