uniform vec3 sunColour;
varying vec3 ray;

void main() {
  vec3 along = normalize(ray);
  Passage air = pass(cameraPosition, along, 1e3, 12);
  float cover = 1.0 - exp(-1.1 * air.depth);
  float fromSun = length(along - sunward);
  vec3 sun = sunColour * (smoothstep(0.016, 0.012, fromSun) + 0.0004 / (0.0006 + fromSun * fromSun));
  // A lit sky drowns the stars long before it is opaque.
  float hidden = max(cover, min(6.0 * cover * air.light.b, 1.0));
  gl_FragColor = vec4(glowOf(air) * cover + sun, hidden);
}
