uniform sampler2D picture;
varying vec2 screen;

void main() {
  // A little grain hides the steps between dark shades.
  float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837)))) - 0.5;
  gl_FragColor = vec4(texture2D(picture, screen * 0.5 + 0.5).rgb + grain / 200.0, 1.0);
}
