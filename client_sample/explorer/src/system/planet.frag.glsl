uniform vec3 palette[3];
uniform vec3 air;
uniform vec3 sunward;
uniform float night;
uniform float seed;
uniform float banded;
uniform float water;
uniform float molten;
uniform float clouds;
uniform float iceLine;
uniform sampler2D surfaceMap;
uniform float mapped;
varying vec3 own;
varying vec3 outward;
varying vec3 place;

void main() {
  vec3 p = normalize(own);
  vec4 n = fractal(p * 2.2 + seed, 6);
  float band = fractal(vec3(seed, seed, p.z * 7.0 + (n.x - 0.5) * 1.1), 3).x;
  float shade = smoothstep(0.3, 0.7, mix(n.y, band, banded));
  vec3 ground = mix(mix(palette[0], palette[1], min(2.0 * shade, 1.0)), palette[2], max(2.0 * shade - 1.0, 0.0));
  float sea = step(0.001, water) * smoothstep(0.005, -0.005, n.x - mix(0.36, 0.64, water));
  ground = mix(ground, vec3(0.07, 0.24, 0.5), sea);
  ground = mix(ground, vec3(0.93), smoothstep(0.0, 0.03, abs(p.z) + (n.z - 0.5) * 0.4 - iceLine));
  vec2 uv = vec2(atan(p.y, p.x) / 6.28319 + 0.5, acos(p.z) / 3.14159);
  ground = mix(ground, textureLod(surfaceMap, uv, 0.0).rgb, mapped);
  float cover = fractal(p * vec3(2.5, 2.5, 6.0) + n.xyz * 2.0 + seed, 5).w;
  ground = mix(ground, vec3(1.0), clouds * smoothstep(0.52, 0.68, cover));

  vec3 normal = normalize(outward);
  float day = pow(smoothstep(-0.12, 1.0, dot(normal, sunward)), 0.55);
  float rim = pow(1.0 - max(dot(normal, normalize(cameraPosition - place)), 0.0), 2.5);
  vec3 lava = molten * vec3(1.0, 0.35, 0.05) * smoothstep(0.03, 0.0, abs(n.x - 0.5));
  gl_FragColor = vec4(ground * mix(night, 1.05, day) + air * rim * (0.15 + day) + lava, 1.0);
}
