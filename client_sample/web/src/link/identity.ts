import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { type Access, AccessSchema } from "@farfield/client";

import { ask, HttpError, urlOf } from "./http.js";

const PLAYER_KEY = "farfield.player";
const TOKEN_KEY = "farfield.token";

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

/** Keeps a token in place of the last, but only once the server has taken it. */
export async function adoptToken(token: string): Promise<Access> {
  // Anything else could not even be sent as a header.
  if (!/^[\w.=+/-]+$/.test(token)) throw new Error("That token was refused: it is not a JWT.");
  try {
    const answer = await ask(urlOf("v1/access"), token, { cache: "no-store" });
    const access = fromJson(AccessSchema, (await answer.json()) as JsonValue, {
      ignoreUnknownFields: true,
    });
    sessionStorage.setItem(TOKEN_KEY, token);
    return access;
  } catch (error) {
    throw new Error(
      error instanceof HttpError
        ? `That token was refused: ${error.message}`
        : "That token could not be checked, as the server does not answer. Give it again later.",
    );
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
