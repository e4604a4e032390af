import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Stage } from "../graphics/stage.js";
import { ARROWS, ZOOM_KEYS } from "../ui/map.js";

const TURN_RADIANS = 0.1;
const ZOOM_STEP = 0.85;

/** Lets the mouse, fingers and keys carry a stage's camera round its target. `onturn` hears of each. */
export function turntable(stage: Stage, onturn: () => void): OrbitControls {
  const controls = new OrbitControls(stage.camera, stage.canvas);
  Object.assign(controls, { enablePan: false, minDistance: 0.5, maxDistance: 9 });
  controls.addEventListener("change", () => (stage.stale = true));
  controls.addEventListener("start", onturn);
  stage.canvas.onkeydown = (event) => {
    const [[right, down] = [0, 0], zoom = 0] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(right || down || zoom)) return;
    event.preventDefault();
    onturn();
    controls.rotateLeft(right * TURN_RADIANS);
    controls.rotateUp(down * TURN_RADIANS);
    controls.dollyIn(ZOOM_STEP ** zoom);
  };
  return controls;
}
