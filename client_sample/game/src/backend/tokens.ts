// The tokens that the world and the backend both take.

import { errors, jwtVerify, SignJWT } from "jose";

import { Refusal } from "../refusal.js";
import { TOP_SPEED } from "../rules.js";

export class Tokens {
  readonly #key: Uint8Array;

  constructor(secret: string) {
    this.#key = new TextEncoder().encode(secret);
  }

  /** A player may look, and be seen flying no faster than a ship does, but edit nothing. */
  forPlayer(player: string): Promise<string> {
    return this.#sign(player, { role: "edit", operations: [], speed: TOP_SPEED });
  }

  /** No player's name has a colon. */
  forBackend(): Promise<string> {
    return this.#sign("colonies:backend", { role: "admin" });
  }

  async playerOf(token: string): Promise<string> {
    try {
      const { payload } = await jwtVerify(token, this.#key, { requiredClaims: ["sub"] });
      return String(payload.sub);
    } catch (error) {
      if (error instanceof errors.JOSEError) throw new Refusal(401, "Sign in again.");
      throw error;
    }
  }

  #sign(player: string, claims: Record<string, unknown>): Promise<string> {
    return new SignJWT(claims)
      .setProtectedHeader({ alg: "HS256" })
      .setSubject(player)
      .setIssuedAt()
      .setExpirationTime("1h")
      .sign(this.#key);
  }
}
