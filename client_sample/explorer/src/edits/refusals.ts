// The server words a refusal for a game's developers, with ids. A player wants names.

import { type Client, FarfieldError } from "@farfield/client";

import { nameOrKind } from "../ui/object_pages.js";
import { ownerName } from "../ui/owners.js";

type Wording = (name: string, parts: Record<string, string | undefined>) => string;

// The first that matches is used. `name` is that of the object whose id the pattern calls `id`.
const WORDINGS: [RegExp, Wording][] = [
  [/ would overlap "(?<id>[^"]+)"/, (name) => `it would overlap ${name}`],
  [
    /"(?<id>[^"]+)" belongs to "(?<owner>.*)"; only its owner, its guests/,
    (name, { owner = "" }) =>
      `${name} belongs to ${ownerName(owner)}, and you are not a guest there`,
  ],
  [
    /"(?<id>[^"]+)" belongs to "(?<owner>.*)"; only its owner or/,
    (name, { owner = "" }) => `${name} belongs to ${ownerName(owner)}`,
  ],
  [
    /tiles from the view, and the token's reach is (?<tiles>\d+)/,
    (_, { tiles = "" }) => `you can reach only ${tiles} tiles from the middle of the map`,
  ],
  [
    /the token's (?:kinds|operations) do not include "(?<word>.*)"/,
    (_, { word = "" }) => `your token does not allow "${word}"`,
  ],
];

/** Any other error is given back as it is. */
export async function inPlainWords(
  client: Client,
  error: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  if (!(error instanceof FarfieldError)) return error;
  for (const [pattern, wording] of WORDINGS) {
    const parts = pattern.exec(error.message)?.groups;
    if (!parts) continue;
    const { id = "" } = parts;
    const [object] = id ? await client.find({ id }, { signal }).catch(() => []) : [];
    return new FarfieldError(error.code, wording(object ? nameOrKind(object) : id, parts));
  }
  return error;
}
