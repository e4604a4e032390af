attribute vec3 folded;
// The place that is looked at, a tile's size there, and how far the buildings there have risen.
uniform vec3 focus;
uniform float tileSize;
uniform float risen;

void main() {
  vec3 up = normalize((modelMatrix * vec4(folded, 1.0)).xyz);
  vec2 fromEdge = min(uv, 1.0 - uv);
  float share = risen * (1.0 - smoothstep(38.0, 60.0, distance(up, focus) / tileSize)) *
    smoothstep(0.0, 0.08, min(fromEdge.x, fromEdge.y));
  // Walls take some light as the ground does, or their art would be lost in the shade.
  shade(mix(folded, position, share), normalize(mix(up, normal, 0.6 * share)), vec2(0.0));
}
