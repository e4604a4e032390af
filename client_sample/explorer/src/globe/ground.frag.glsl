uniform sampler2D picture;
uniform vec3 sunColour;
varying vec2 inPicture;
varying vec3 slope;
varying vec3 place;
varying vec2 wetAndMolten;
varying vec4 haze;

const vec3 NIGHT = vec3(0.07, 0.085, 0.14);

void main() {
  vec3 ground = texture2D(picture, inPicture).rgb;
  vec3 up = normalize(place);
  float wet = smoothstep(0.5, 1.0, wetAndMolten.x);
  vec3 normal = normalize(mix(slope, up, wet));
  float elevation = dot(up, sunward);
  vec3 day = daylight(elevation);
  vec3 direct = sunColour * day * smoothstep(-0.08, 0.1, elevation);
  vec3 fromSky = mix(vec3(0.8), skyColour, 0.35 * min(thickness, 1.0));
  vec3 light = max(NIGHT, 0.42 * day * fromSky) + 0.88 * direct * max(dot(normal, sunward), 0.0);

  float mirrored = max(dot(up, normalize(sunward + normalize(cameraPosition - place))), 0.0);
  vec3 colour = ground * min(light, 1.06) + 0.3 * wet * direct * pow(mirrored, 90.0);
  colour = mix(colour, ground, wetAndMolten.y * smoothstep(0.2, 0.5, ground.r - ground.b));
  gl_FragColor = vec4(mix(colour, haze.rgb, haze.a), 1.0);
}
