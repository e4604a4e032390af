import { FarfieldError } from "./error.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";

/** That of the WebSocket, from a server's HTTP address. */
export function streamUrl(server: string | URL): string {
  const text = String(server).replace(/\/?$/, "/");
  if (!/^(http|ws)s?:\/\//.test(text)) {
    const why = `"${String(server)}" is not a server's address, such as http://localhost:7480`;
    throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, why);
  }
  return new URL("v1/stream", text.replace(/^http/, "ws")).href;
}
