// The page: the door, and then the game's loop.

import { Desk } from "../desk.js";
import { type Logbook, Ship } from "../ship.js";
import { Camera } from "./camera.js";
import { takeControls } from "./controls.js";
import { element } from "./dom.js";
import { GroundScene } from "./ground_scene.js";
import { Hud } from "./hud.js";
import { Pictures } from "./pictures.js";
import { Pilot } from "./pilot.js";
import { drawSky } from "./sky.js";
import { SpaceScene } from "./space_scene.js";

const LONGEST_STEP_SECONDS = 0.25;

const camera = new Camera(element("view", HTMLCanvasElement));
let frame = (): void => drawSky(camera, { x: performance.now() / 2500, y: 0 });

function loop(): void {
  camera.fitWindow();
  frame();
  requestAnimationFrame(loop);
}

async function askAtTheDoor(): Promise<Desk> {
  const door = element("door", HTMLFormElement);
  const field = (name: string): HTMLInputElement =>
    door.elements.namedItem(name) as HTMLInputElement;
  door.hidden = false;
  field("name").focus();
  const desk = await new Promise<Desk>((resolve) => {
    door.onsubmit = (event) => {
      event.preventDefault();
      Desk.signIn("", field("name").value, field("password").value).then(
        resolve,
        (error: unknown) => {
          element("denied", HTMLElement).textContent = (error as Error).message;
        },
      );
    };
  });
  door.hidden = true;
  return desk;
}

async function launch(): Promise<Ship> {
  const token = sessionStorage.getItem("token");
  const desk = await (token ? Desk.resume("", token).catch(askAtTheDoor) : askAtTheDoor());
  let key = "";
  const ship = await Ship.launch(desk, (world) => {
    key = `${world}/${desk.pass.player}`;
    return (JSON.parse(localStorage.getItem(key) ?? "null") as Logbook | null) ?? undefined;
  });
  addEventListener("pagehide", () => {
    sessionStorage.setItem("token", desk.pass.token);
    localStorage.setItem(key, JSON.stringify(ship.logbook));
    ship.client.withdraw();
  });
  return ship;
}

loop();
const ship = await launch();
const pilot = new Pilot(ship);
const pictures = new Pictures(ship.desk);
const [space, ground] = [
  new SpaceScene(camera, pilot, pictures),
  new GroundScene(camera, pilot, pictures),
];
const hud = new Hud(pilot);
takeControls(camera, pilot);
let lastMs = performance.now();
frame = () => {
  const nowMs = performance.now();
  ship.fly(Math.min((nowMs - lastMs) / 1000, LONGEST_STEP_SECONDS));
  lastMs = nowMs;
  camera.follow(ship);
  if (ship.surface) ground.draw(ship.surface);
  else space.draw();
  hud.update();
};
