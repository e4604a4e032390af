// What ground.frag.glsl needs of a vertex.
varying vec2 inPicture;
varying vec3 slope;
varying vec3 place;
varying vec2 wetAndMolten;
varying vec4 haze;

void shade(vec3 point, vec3 outward, vec2 liquids) {
  inPicture = uv;
  slope = outward;
  wetAndMolten = liquids;
  place = (modelMatrix * vec4(point, 1.0)).xyz;
  vec3 ray = place - cameraPosition;
  Passage air = pass(cameraPosition, normalize(ray), length(ray), 8);
  // Far less than true, so that the ground under the camera keeps its colours.
  haze = vec4(glowOf(air), 1.0 - exp(-0.035 * air.depth * (1.0 + 0.5 * air.depth)));
  gl_Position = projectionMatrix * modelViewMatrix * vec4(point, 1.0);
}
