// Keys and the pointer.

import type { Camera } from "./camera.js";
import { actionsFor } from "./actions.js";
import type { Pilot } from "./pilot.js";

const STEERING = {
  west: ["KeyA", "ArrowLeft"],
  east: ["KeyD", "ArrowRight"],
  north: ["KeyW", "ArrowUp"],
  south: ["KeyS", "ArrowDown"],
};

export function takeControls(camera: Camera, pilot: Pilot): void {
  const { ship } = pilot;
  const held = new Set<string>();
  const steer = (): void => {
    const push = (codes: string[]): number => Number(codes.some((code) => held.has(code)));
    const x = push(STEERING.east) - push(STEERING.west);
    const y = push(STEERING.south) - push(STEERING.north);
    ship.thrust = x || y ? { x, y } : undefined;
    if (ship.thrust) ship.goal = undefined;
  };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    held.add(event.code);
    steer();
    const pressed = event.key === " " ? "Space" : event.key.toUpperCase();
    const action = actionsFor(pilot).find(({ key }) => key === pressed);
    if (action) event.preventDefault();
    if (!event.repeat) action?.run();
  });
  addEventListener("keyup", ({ code }) => {
    held.delete(code);
    steer();
  });
  addEventListener("blur", () => {
    held.clear();
    steer();
  });
  camera.canvas.onpointerdown = camera.canvas.onpointermove = ({ buttons, x, y }) => {
    if (buttons === 1) ship.goal = camera.toWorld({ x, y });
  };
}
