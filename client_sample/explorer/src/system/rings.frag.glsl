uniform vec3 sunward;
uniform float seed;
varying vec3 own;
varying vec3 outward;

void main() {
  float density = smoothstep(0.3, 0.65, fractal(vec3(seed, seed, length(own) * 9.0), 4).x);
  // Lengths in `own` are the planet's radii, which is also the width of its shadow.
  vec3 p = normalize(outward) * length(own);
  float behind = dot(p, sunward);
  float lit = behind > 0.0 ? 1.0 : smoothstep(0.97, 1.03, length(p - behind * sunward));
  gl_FragColor = vec4(vec3(0.86, 0.79, 0.66) * (0.15 + 0.85 * lit), 0.12 + 0.7 * density);
}
