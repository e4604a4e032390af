varying vec3 own;
varying vec3 outward;
varying vec3 place;

void main() {
  own = position;
  outward = mat3(modelMatrix) * position;
  place = (modelMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
}
