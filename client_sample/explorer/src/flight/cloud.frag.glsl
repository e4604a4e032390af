varying vec2 disc;
flat varying vec3 look;

// Gives light to add, and the share of what is behind to hide.
void main() {
  float r = length(disc);
  if (r > 1.0 || look.z <= 0.0) discard;
  int kind = int(look.x + 0.5);
  if (kind == 3) {
    float glow = 0.8 * exp(-r * 9.0) + 0.25 * (1.0 - r) * (1.0 - r) * (1.0 - r);
    gl_FragColor = vec4(vec3(1.0, 0.88, 0.7) * glow * look.z, 0.0);
    return;
  }
  vec3 p = vec3(disc * 2.1, 0.0) + look.y * vec3(17.0, 29.0, 31.0);
  vec4 warp = fractal(p, 3) - 0.5;
  vec4 gas = fractal(p * 1.7 + warp.xyz * 2.4, 6);
  float body = smoothstep(1.0, 0.05, r + warp.w * 1.3) * smoothstep(1.0, 0.7, r);
  if (kind == 0) {
    float cover = smoothstep(0.14, 0.6, body * gas.x * 1.25) * look.z;
    gl_FragColor = vec4(vec3(0.05, 0.033, 0.028) * gas.y, 1.0) * cover;
  } else if (kind == 1) {
    // Hydrogen glows red throughout, and oxygen blue-green near the hot stars.
    float bright = body * body * (0.12 + 5.0 * pow(gas.x, 3.2));
    float wisps = pow(1.0 - abs(2.0 * gas.z - 1.0), 9.0) * body;
    float heart = smoothstep(0.55, 1.15, body + (gas.w - 0.5) * 1.2);
    vec3 light = mix(vec3(1.0, 0.17, 0.3), vec3(0.5, 0.8, 1.0), heart) * bright;
    light += vec3(0.95, 0.32, 0.3) * wisps * 0.22;
    float lanes = smoothstep(0.52, 0.64, gas.y);
    gl_FragColor = vec4((1.0 - exp(-1.3 * light)) * (1.0 - 0.85 * lanes), body * 0.5) * look.z;
  } else {
    gl_FragColor = vec4(vec3(0.2, 0.36, 0.8) * body * body * pow(gas.x, 2.5) * look.z, 0.0);
  }
}
