// The crowd of `farfield-client load --presence-hz 10`, for server.js. Usage: crowd.js PORT CLIENTS

import { Client } from "@colyseus/sdk";

const [port, count] = process.argv.slice(2).map(Number);
const between = (low, high) => low + Math.random() * (high - low);

function inBall(radius) {
  const point = [0, 0, 0].map(() => between(-radius, radius));
  return Math.hypot(...point) < radius ? point : inBall(radius);
}

for (let number = 0; number < count; number++) {
  const centre = inBall(500);
  const [rate, phase, node] = [between(0.2, 0.6), between(0, 6.28), between(0, 6.28)];
  const tilt = Math.acos(between(-1, 1));
  const radius = (angle, length) => {
    const [along, across] = [length * Math.cos(angle), length * Math.sin(angle)];
    return [
      along * Math.cos(node) - across * Math.cos(tilt) * Math.sin(node),
      along * Math.sin(node) + across * Math.cos(tilt) * Math.cos(node),
      across * Math.sin(tilt),
    ];
  };
  const room = await new Client(`http://127.0.0.1:${port}`).joinOrCreate("sky", centre);
  // Decoding would take the processor from the server that is measured.
  room.serializer.setState = room.serializer.patch = () => {};
  setInterval(() => {
    const angle = phase + (rate * performance.now()) / 1000;
    const place = radius(angle, 20 / rate).map((ly, axis) => ly + centre[axis]);
    const [x, y, z] = radius(angle + Math.PI / 2, 20);
    room.send("move", [...place, x, y, z, Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))]);
  }, 100);
}
