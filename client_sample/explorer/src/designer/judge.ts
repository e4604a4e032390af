import { ask, HttpError, urlOf } from "../link/http.js";
import type { Catalogue, LandmarkType } from "./catalogue.js";

export interface Fault {
  why: string;
  /** The one that it is in, if any. */
  type?: LandmarkType;
}

const LOCATED = /^(?:surface\.landmarks: )?(?:the file:(\d+)(?::\d+)?: )?(.*)$/s;

/**
 * Has the server's own reader read `text`, which is `catalogue` as a file, and gives the first thing
 * that it refuses. Throws if the server gives no verdict.
 */
export async function faultOf(
  catalogue: Catalogue,
  text: string,
  token: string,
  signal?: AbortSignal,
): Promise<Fault | undefined> {
  const types = [...catalogue.types];
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ toml: text });
  try {
    await ask(urlOf("v1/catalogue/check"), token, { method: "POST", headers, body, signal });
    return undefined;
  } catch (error) {
    if (!(error instanceof HttpError) || ![400, 413, 422].includes(error.status)) throw error;
    // Nobody sees the file's lines here, so they are turned into the type that they are part of.
    const [, line = "0", why = ""] = LOCATED.exec(error.message) ?? [];
    const heads = text.split("\n", Number(line)).filter((row) => row === "[[landmark]]");
    return { why: why.replace(/: it is also on line \d+$/, ""), type: types[heads.length - 1] };
  }
}
