attribute vec3 tint;
attribute float magnitude;
// The apparent magnitude of a star that is one faint dot.
uniform float limit;
// Stars fade out here, where the streamed chunks end.
uniform float rangeLy;
uniform float pixelRatio;
varying vec3 colour;
varying float peak;
varying float radius;

void main() {
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  float ly = max(length(seen.xyz), 1e-3);
  float apparent = magnitude + 1.50515 * log2(ly / 32.616);
  // A screen has far less range than the sky, so the scale is flattened.
  float light = exp2(0.98 * (limit - apparent)) * (1.0 - smoothstep(0.8, 1.1, ly / rangeLy));
  peak = 0.15 * min(light, 30000.0);
  radius = min(1.6 + 2.6 * pow(peak, 0.42), 90.0);
  colour = tint;
  gl_PointSize = 2.0 * radius * pixelRatio;
  gl_Position = projectionMatrix * seen;
  gl_Position.z = 0.0;
  if (peak < 0.035) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
