// The backend's HTTP: the page, signing in, and orders.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

import { Client, FarfieldError } from "@farfield/client";

import { Refusal } from "../refusal.js";
import type { Pass } from "../rules.js";
import { signIn } from "./accounts.js";
import { Orders } from "./orders.js";
import { readOrder, readText } from "./read_order.js";
import { Tokens } from "./tokens.js";

const MOST_BODY_BYTES = 4096;
const FILES = new Map([
  ["/", ["index.html", "text/html"]],
  ["/page.js", ["page.js", "text/javascript"]],
  ["/page.css", ["page.css", "text/css"]],
]);

export interface Backend {
  address: string;
  close(): void;
}

async function bodyOf(request: IncomingMessage): Promise<Record<string, unknown>> {
  if (!(Number(request.headers["content-length"]) <= MOST_BODY_BYTES))
    throw new Refusal(413, `A request needs a length, of at most ${MOST_BODY_BYTES} bytes.`);
  // Another site's page cannot send this type.
  if (request.headers["content-type"] !== "application/json")
    throw new Refusal(415, "A request's type must be application/json.");
  const body = await json(request).catch(() => undefined);
  if (typeof body !== "object" || !body) throw new Refusal(400, "The body is not a JSON object.");
  return body as Record<string, unknown>;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof FarfieldError && !error.mayPass) return new Refusal(400, error.message);
  console.error(`A request failed: ${JSON.stringify(String(error))}`);
  return new Refusal(503, "The world is not answering.");
}

/** It listens on loopback. `world` is the server's HTTP address, and `secret` signs its tokens. */
export async function startBackend(world: string, secret: string, port: number): Promise<Backend> {
  const tokens = new Tokens(secret);
  const client = new Client({ server: world, token: () => tokens.forBackend() });
  const orders = new Orders(world, client);
  const policy = [
    "default-src 'self'",
    `connect-src 'self' ${world} ${world.replace("http", "ws")}`,
    "font-src data:",
    "img-src data:",
  ].join("; ");

  async function passFor(player: string): Promise<Pass> {
    return { player, world, token: await tokens.forPlayer(player) };
  }

  async function post(request: IncomingMessage): Promise<object> {
    const body = await bodyOf(request);
    if (request.url === "/sign-in") return passFor(await signIn(client, body.name, body.password));
    const player = await tokens.playerOf(request.headers.authorization?.slice(7) ?? "");
    if (request.url === "/renew") return passFor(player);
    if (request.url === "/order")
      return orders.carryOut(player, readText(body, "id"), readOrder(body));
    throw new Refusal(404, "There is no such route.");
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, type: string, body: string | Buffer): void => {
      const headers = { "Content-Type": type, "Content-Security-Policy": policy };
      response.writeHead(status, headers).end(body);
    };
    try {
      const [file, type] = FILES.get(request.url?.split("?")[0] ?? "") ?? [];
      if (request.method === "POST")
        send(200, "application/json", JSON.stringify(await post(request)));
      else if (file && type) send(200, type, await readFile(new URL(file, import.meta.url)));
      else throw new Refusal(404, "There is no such page.");
    } catch (error) {
      const { status, message } = refusalOf(error);
      send(status, "application/json", JSON.stringify({ error: message }));
    }
  }

  const server = createServer((request, response) => void answer(request, response));
  const close = (): void => {
    server.close();
    server.closeAllConnections();
    client.close();
  };
  try {
    await Promise.all([once(server.listen(port, "127.0.0.1"), "listening"), client.ready()]);
  } catch (error) {
    close();
    throw error;
  }
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}
