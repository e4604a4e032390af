varying vec3 ray;

void main() {
  vec2 slant = position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  ray = vec3(slant, -1.0) * mat3(viewMatrix);
  // Behind all else, so that it is worked out only where the ground leaves room.
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
