// Whether it is water, and whether it is lava.
attribute vec2 liquid;

void main() {
  // Slopes are lit as if they were steeper still, so that low hills show.
  vec3 up = normalize((modelMatrix * vec4(position, 1.0)).xyz);
  shade(position, normalize(normal + 0.9 * (normal - up * dot(normal, up))), liquid);
}
