import type { JsonObject } from "@bufbuild/protobuf";
import type { Client, WorldObject } from "@farfield/client";

import { describedInverse, type FieldChange, Overtaken, type Plan } from "./change.js";

/** Turns renames and takings into edits. One's own earlier changes are never a conflict. */
export class FieldPlanner {
  // This page's last change of each field.
  readonly #written = new Map<string, { revision: bigint; onlyOurs: boolean }>();

  constructor(private readonly client: Client) {}

  async plan(change: FieldChange, signal: AbortSignal): Promise<Plan> {
    const { kind, target, to, seen } = change;
    const [now] = await this.client.find({ id: target }, { signal });
    if (!now || now.gone) throw new Error("it has been destroyed");
    if (now[kind] === to) return { edits: [] };
    const written = this.#written.get(`${kind} ${target}`);
    const ours = written?.revision === now.revision;
    if (seen && !ours && now[kind] !== seen.value && String(now.revision) !== seen.revision) {
      throw new Overtaken(whatBecameOf(now, kind));
    }
    const onlyOurs = now.revision === 0n || (ours && written.onlyOurs);
    // A generated name that is merely typed in again would no longer follow its star's.
    const operation = change.toGenerated && onlyOurs ? { reset: {} } : operationOf(change);
    const inverse: FieldChange = {
      ...describedInverse(change),
      kind,
      target,
      to: now[kind],
      seen: { value: to },
      toGenerated: now.revision === 0n,
    };
    const edit = { target, expectedRevision: String(now.revision), ...operation };
    return { edits: [edit], inverse, onlyOurs };
  }

  stored({ kind, target }: FieldChange, { onlyOurs = false }: Plan, revision: bigint): void {
    this.#written.set(`${kind} ${target}`, { revision, onlyOurs });
  }
}

function operationOf({ kind, to }: FieldChange): JsonObject {
  return kind === "name" ? { rename: { name: to } } : { setFaction: { faction: to } };
}

function whatBecameOf({ name }: WorldObject, kind: FieldChange["kind"]): string {
  return kind === "name"
    ? `someone else changed it first, to ${name}`
    : "someone else changed it first";
}
