// The centre, and the radius.
attribute vec4 sphere;
// A look from CLOUD_LOOKS, a seed and a strength.
attribute vec3 style;
// A disc's pole, or zero.
attribute vec3 pole;
varying vec2 disc;
flat varying vec3 look;

void main() {
  vec3 away = sphere.xyz - cameraPosition;
  vec3 forward = normalize(away);
  bool tilted = dot(pole, pole) > 0.0;
  vec3 right = normalize(cross(forward, tilted ? pole : vec3(0.0, 0.001, 1.0)));
  vec3 up = cross(right, forward) * (tilted ? max(abs(dot(pole, forward)), 0.25) : 1.0);
  // A picture on a card gives itself away from within, so it thins out as one enters.
  float entered = smoothstep(0.5, 1.6, length(away) / sphere.w);
  disc = position.xy;
  look = vec3(style.xy, style.z * entered);
  vec3 corner = forward + (right * position.x + up * position.y) * sphere.w / length(away);
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * corner, 1.0);
  gl_Position.z = 0.0;
}
