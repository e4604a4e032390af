import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { type Access, AccessSchema, BackOff } from "@farfield/client";

import { Latest, pause } from "../ui/lifetime.js";
import { ask, HttpError, urlOf } from "./http.js";

const PLAYER_KEY = "farfield.player";
const TOKEN_KEY = "farfield.token";

const adoption = new Latest();

/** What a client with no token signs its edits with. */
export function savedName(): string {
  return localStorage.getItem(PLAYER_KEY) ?? "explorer";
}

export function saveName(name: string): void {
  localStorage.setItem(PLAYER_KEY, name);
}

/** Empty if there is none. A token lasts only as long as its tab. */
export function savedToken(): string {
  return sessionStorage.getItem(TOKEN_KEY) ?? "";
}

export function forgetToken(): void {
  sessionStorage.removeItem(TOKEN_KEY);
}

async function accessOf(token: string, signal: AbortSignal): Promise<Access> {
  const answer = await ask(urlOf("v1/access"), token, { cache: "no-store", signal });
  return fromJson(AccessSchema, (await answer.json()) as JsonValue, { ignoreUnknownFields: true });
}

/** How long the server asks to be left, after a failure that is no verdict. Throws if it is one. */
function waitMsAfter(error: unknown): number {
  if (!(error instanceof HttpError)) return 0;
  if (error.mayPass && error.status !== 401) return error.retryAfterMs;
  throw new Error(`That token was refused: ${error.message}`);
}

/**
 * Keeps a token in place of the last, but only once the server has taken it. It asks until the
 * server says yes or no, or another token is given, since a link's token is nowhere else.
 */
export async function adoptToken(token: string, tell: (text: string) => void): Promise<Access> {
  // Anything else could not even be sent as a header.
  if (!/^[\w.=+/-]+$/.test(token)) throw new Error("That token was refused: it is not a JWT.");
  const [signal, backOff] = [adoption.next(), new BackOff(500, 8000)];
  for (;;) {
    try {
      const access = await accessOf(token, signal);
      sessionStorage.setItem(TOKEN_KEY, token);
      return access;
    } catch (error) {
      signal.throwIfAborted();
      const waitMs = Math.max(backOff.nextMs(), waitMsAfter(error));
      tell("The server cannot check that token yet. Trying again.");
      await pause(waitMs, signal);
    }
  }
}

/**
 * The client's source of tokens. Later ones come from the player, by `setToken`, so the source
 * never answers again; that keeps a client whose token has expired waiting instead of closed.
 */
export function tokenSource(first: Promise<unknown>): () => Promise<string> {
  let asked = false;
  return () => {
    if (asked) return new Promise(() => undefined);
    asked = true;
    return first.then(savedToken, savedToken);
  };
}
