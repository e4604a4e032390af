uniform highp sampler3D noiseMap;

// Four independent values from 0 to 1, which change over about one unit.
vec4 noise(vec3 p) {
  vec3 f = fract(p);
  return textureLod(noiseMap, (floor(p) + f * f * (3.0 - 2.0 * f) + 0.5) / 32.0, 0.0);
}

vec4 fractal(vec3 p, int octaves) {
  // Each octave is turned, so that the lattice does not show.
  const mat3 turn = mat3(0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28);
  vec4 sum = vec4(0.0);
  float weight = 1.0;
  float total = 0.0;
  for (int i = 0; i < octaves; ++i) {
    sum += weight * noise(p);
    total += weight;
    weight *= 0.56;
    p = turn * p;
  }
  return sum / total;
}
