/** The part of a WebSocket that the client uses. */
export type Socket = Pick<
  WebSocket,
  "binaryType" | "onopen" | "onmessage" | "onclose" | "onerror" | "send" | "close"
>;

export function openSocket(url: string): Socket {
  return new WebSocket(url);
}
