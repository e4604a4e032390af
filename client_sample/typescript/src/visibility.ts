import type { Access } from "./gen/farfield/v1/stream_pb.js";

/** Chunks that were sent under one access hold for another with the same sight. */
export function visibilityOf(access: Access | undefined): string {
  const { player, role, groups, regionFrom, regionTo } = access ?? {};
  return JSON.stringify([player, role === "admin", groups, regionFrom, regionTo]);
}
