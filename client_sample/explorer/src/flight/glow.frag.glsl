// The light of the stars that are too far to stream. It gives the galaxy's face-on maps a thickness
// and looks through them. Lengths are in the galaxy's radii, along its own axes.

uniform sampler2D lightMap;
uniform sampler2D dustMap;
uniform float mapSpan;
uniform float roundness;
uniform float exposure;
uniform vec3 eye;
// From a point on the screen to a direction.
uniform mat3 rays;
varying vec2 screen;

const int STEPS = 40;

// How much of a layer, whose face-on total is 1, lies along a step between two heights.
float crossed(float from, float to, float stepLength, float height) {
  float a = clamp(from / height, -9.0, 9.0);
  float b = clamp(to / height, -9.0, 9.0);
  if (abs(to - from) < 0.01 * height) return stepLength * 0.5 / (height * cosh(a) * cosh(a));
  return 0.5 * abs(tanh(b) - tanh(a)) * stepLength / abs(to - from);
}

void main() {
  vec3 ray = normalize(rays * vec3(screen, -1.0));
  vec3 bounds = vec3(vec2(0.5 * mapSpan), mix(0.2, 1.0, roundness));
  vec3 near = (-sign(ray) * bounds - eye) / ray;
  vec3 far = (sign(ray) * bounds - eye) / ray;
  float start = max(max(near.x, near.y), max(near.z, 0.0));
  float end = min(min(far.x, far.y), far.z);

  vec3 light = vec3(0.0);
  vec3 clear = vec3(1.0);
  float bunching = mix(2.4, 1.0, smoothstep(0.0, 0.1, start + 0.5 * abs(eye.z)));
  float t = start;
  for (int i = 1; i <= STEPS && end > start; ++i) {
    float next = start + (end - start) * pow(float(i) / float(STEPS), bunching);
    vec3 from = eye + ray * t;
    vec3 to = eye + ray * next;
    vec3 p = from.z * to.z < 0.0 ? mix(from, to, from.z / (from.z - to.z)) : 0.5 * (from + to);
    vec2 uv = vec2(p.x, -p.y) / mapSpan + 0.5;
    float r = length(p.xy);

    // Undoes the stretch of the map's picture.
    vec3 shown = pow(textureLod(lightMap, uv, 0.0).rgb, vec3(2.2)) + 1e-6;
    float mean = dot(shown, vec3(1.0 / 3.0));
    vec3 stars = shown / mean * sinh(6.0 * pow(mean, 0.54)) * smoothstep(0.5, 0.42, r / mapSpan);
    // From outside, a thick disc would smear the map's details.
    float disc = mix(0.02, 0.005, smoothstep(0.03, 0.2, abs(eye.z)));
    float height = mix(disc + 0.045 * exp(-r * r * 40.0), 0.04 + 0.5 * r, roundness);

    // The maps are too coarse to show clouds, so nearby dust is broken up with noise.
    vec4 clumps = fractal(ray * (2.5 + 0.35 * float(i)) + eye * 55.0 + float(i) * 3.7, 5);
    float detail = exp(-t * 2.5);
    float lift = (clumps.y - 0.5) * 0.022 * detail;
    float dust = textureLod(dustMap, uv, 0.0).r * crossed(from.z + lift, to.z + lift, next - t, 0.0055);
    dust *= mix(1.0, 3.2 * smoothstep(0.46, 0.68, clumps.x), detail);
    vec3 depth = 0.16 * dust * vec3(0.78, 1.0, 1.3) + 1e-4;

    float amount = crossed(from.z, to.z, next - t, height) * mix(1.0, 2.0 * clumps.z, detail);
    light += clear * stars * amount * (1.0 - exp(-depth)) / depth;
    clear *= exp(-depth);
    t = next;
  }
  light *= exposure;
  float mean = dot(light, vec3(1.0 / 3.0)) + 1e-6;
  float shown = 0.075 * pow(log(1.0 + mean), 1.85);
  vec3 colour = pow(light / mean, vec3(0.62)) * shown;
  gl_FragColor = vec4(vec3(0.008, 0.011, 0.024) + colour / (1.0 + 0.25 * colour), 1.0);
}
