varying vec3 colour;
varying float peak;
varying float radius;

void main() {
  vec2 p = abs(gl_PointCoord * 2.0 - 1.0) * radius;
  float squared = dot(p, p);
  float edge = max(1.0 - sqrt(squared) / radius, 0.0);
  float core = exp(-squared * 1.1);
  float halo = 0.11 / pow(1.0 + squared * 0.45, 1.3) * edge;
  float spikes = 0.006 * exp(-min(p.x, p.y) * 1.7) * edge * edge / (1.0 + max(p.x, p.y) * 0.12);
  // The middle burns out to white, as on film, and the colour shows round it.
  gl_FragColor = vec4(1.0 - exp(-peak * (core + halo + spikes) * colour * 1.3), 1.0);
}
