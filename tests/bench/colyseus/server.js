// Presence in Colyseus, to compare with: each client sees its nearest through a StateView, chosen five
// times a second with the same margin. It prints its port, and then each second a running total.

import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const NEIGHBOURS = 50;
const FIELDS = ["x", "y", "z", "vx", "vy", "vz", "yaw", "pitch"];
Encoder.BUFFER_SIZE = 4 << 20;

const Ship = schema(Object.fromEntries(FIELDS.map((name) => [name, t.float32()])), "Ship");
const State = schema({ ships: t.map(Ship).view() }, "State");
const pilots = [];
let updates = 0;

// Moves the least `count` of the distances to the front, and gives the greatest of those.
function select(distances, count) {
  for (let low = 0, high = distances.length - 1; low < high;) {
    const pivot = distances[count - 1];
    let [i, j] = [low, high];
    while (i <= j) {
      while (distances[i] < pivot) i++;
      while (distances[j] > pivot) j--;
      if (i > j) break;
      const kept = distances[i];
      distances[i++] = distances[j];
      distances[j--] = kept;
    }
    if (j < count - 1) low = i;
    if (count - 1 < i) high = j;
  }
  return distances[count - 1];
}

function rank() {
  const places = Float64Array.from(pilots.flatMap(({ ship }) => [ship.x, ship.y, ship.z]));
  const squared = new Float64Array(pilots.length);
  const scratch = new Float64Array(pilots.length);
  pilots.forEach(({ client, seen }, own) => {
    for (let n = 0; n < squared.length; n++) {
      const x = places[3 * n] - places[3 * own];
      const y = places[3 * n + 1] - places[3 * own + 1];
      const z = places[3 * n + 2] - places[3 * own + 2];
      squared[n] = x * x + y * y + z * z;
    }
    squared[own] = Infinity;
    for (const n of seen) squared[n] /= 1.25 * 1.25;
    scratch.set(squared);
    const bound = Math.min(select(scratch, Math.min(NEIGHBOURS, scratch.length)), 500 * 500);
    for (const n of seen) {
      if (squared[n] > bound && seen.delete(n)) client.view.remove(pilots[n].ship);
    }
    for (let n = 0; n < squared.length; n++) {
      if (squared[n] > bound || seen.has(n)) continue;
      seen.add(n);
      client.view.add(pilots[n].ship);
    }
  });
}

class Sky extends Room {
  state = new State();
  patchRate = 100;

  onCreate() {
    this.onMessage("move", ({ userData: pilot }, numbers) => {
      FIELDS.forEach((name, index) => (pilot.ship[name] = numbers[index]));
      pilot.moved = true;
    });
    this.clock.setInterval(rank, 200);
  }

  onJoin(client, [x, y, z]) {
    client.view = new StateView();
    client.userData = { client, ship: new Ship().assign({ x, y, z }), seen: new Set() };
    pilots.push(client.userData);
    this.state.ships.set(client.sessionId, client.userData.ship);
  }

  onBeforePatch() {
    for (const { seen } of pilots) for (const n of seen) updates += pilots[n].moved ? 1 : 0;
    for (const pilot of pilots) pilot.moved = false;
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("sky", Sky);
await server.listen(0, "127.0.0.1");
console.log(transport.server.address().port);
setInterval(() => {
  const { user, system } = process.cpuUsage();
  let bytes = 0;
  for (const { client } of pilots) bytes += client.ref._socket.bytesWritten;
  console.log(
    JSON.stringify({ pilots: pilots.length, updates, bytes, seconds: (user + system) / 1e6 }),
  );
}, 1000);
