// The air round a globe of radius 1. Colours are the screen's own values.
uniform vec3 sunward;
uniform vec3 skyColour;
uniform float scaleHeight;
// Of a column from the ground up: about 1 on an Earth, and 0 where there is no air.
uniform float thickness;

// How much air a ray passes through, and the mean of the light on that air.
struct Passage {
  float depth;
  vec3 light;
};

// By the cosine of the star's angle from the zenith. It reddens before it fades.
vec3 daylight(float elevation) {
  vec3 dusk = mix(vec3(1.0), vec3(1.25, 0.72, 0.45), min(thickness, 1.0));
  return mix(dusk, vec3(1.0), smoothstep(-0.05, 0.25, elevation)) * smoothstep(-0.22, 0.22, elevation);
}

Passage pass(vec3 eye, vec3 along, float reach, int steps) {
  float top = 1.0 + 7.0 * scaleHeight;
  float nearest = -dot(eye, along);
  vec3 lowest = eye + nearest * along;
  float chord = sqrt(max(top * top - dot(lowest, lowest), 0.0));
  float start = max(nearest - chord, 0.0);
  float stride = (min(nearest + chord, reach) - start) / float(steps);
  if (stride <= 0.0 || thickness == 0.0) return Passage(0.0, vec3(0.0));
  float sum = 1e-9;
  float elevation = 0.0;
  for (int i = 0; i < steps; ++i) {
    vec3 point = eye + (start + (float(i) + 0.5) * stride) * along;
    float radius = length(point);
    float density = max(exp(min(1.0 - radius, 0.0) / scaleHeight) - exp(-7.0), 0.0);
    sum += density;
    elevation += density * dot(point, sunward) / radius;
  }
  return Passage(thickness * sum * stride / scaleHeight, daylight(elevation / sum));
}

// Deep overhead, and pale where there is much of it.
vec3 glowOf(Passage air) {
  vec3 deep = skyColour * mix(skyColour, vec3(1.0), 0.35);
  return air.light * mix(deep, mix(skyColour, vec3(1.0), 0.62), 1.0 - exp(-0.13 * air.depth));
}
