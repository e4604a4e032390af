/** The backend's no, with an HTTP status and a reason that a player can be shown. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}
