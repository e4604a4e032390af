// Node.js has no WebSocket of its own before version 22.
import WebSocket from "ws";

import type { Socket } from "./socket.js";

export function openSocket(url: string): Socket {
  return new WebSocket(url) as unknown as Socket;
}
