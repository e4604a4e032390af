import { at, type Client, type Entity, formatPlace, type SeenEntity } from "@farfield/client";

import type { Params } from "../link/address.js";
import type { Notices } from "../ui/notices.js";
import { keyOf, nameOf, type Who } from "./names.js";

const ASK_MS = 700;
// Time enough for them to open another screen, or to reconnect.
const PATIENCE_MS = 5000;
const WALKING_ZOOM = 10;

export interface Host {
  readonly client: Client;
  readonly notices: Notices;
  may(request: string): boolean;
  go(screen: string, params?: Params): void;
}

/** The screen that shows an entity, and the star or planet that it must be showing. */
function addressOf({ place, anchor }: Entity): [screen: string, of: string, params: Params] {
  const { frame = "", id = "", position = "0,0,0" } = place ?? {};
  if (anchor && (frame === "system" || frame === "body"))
    return ["system", anchor.star, { star: anchor.star, look: frame === "body" ? id : undefined }];
  if (frame !== "surface") return ["flight", "", { at: formatPlace(at(position), 4) }];
  const [x, y] = formatPlace(at(position), 0).split(",");
  return ["surface", id, { planet: id, x, y, zoom: WALKING_ZOOM }];
}

/** Whom the camera tracks. It opens the screen that they are on, and asks for them when lost. */
export class Following {
  /** The newest that is known of them. */
  #last: Entity | undefined;
  #knownMs = 0;
  #askedMs = 0;
  #travelling = false;
  #bound: [screen: string, of: string] | undefined;

  constructor(private readonly host: Host) {}

  get last(): Entity | undefined {
    return this.#last;
  }

  /** Nothing while they are out of sight. */
  get entity(): SeenEntity | undefined {
    return this.#last && this.host.client.entity(this.#last.player, this.#last.id);
  }

  is(who: Who): boolean {
    return this.#last !== undefined && keyOf(this.#last) === keyOf(who);
  }

  toggle(entity: SeenEntity): void {
    this.#last = this.is(entity) ? undefined : entity.newest();
    this.#knownMs = performance.now();
  }

  /** Does nothing if it is this that is changing the screen. */
  stop(): void {
    if (!this.#travelling) this.#last = undefined;
  }

  /** A screen has opened. If it could not show where they are, asking again would not help. */
  arrived(screen: string, of: string): void {
    this.#knownMs = performance.now();
    if (this.#bound?.[0] !== screen || this.#bound[1] !== of) this.stop();
  }

  /** Call it often, with what is on show. */
  keepUp(screen: string, of: string): void {
    const nowMs = performance.now();
    if (!this.#last) return;
    if (this.entity) {
      this.#last = this.entity.newest();
      this.#knownMs = nowMs;
    } else if (nowMs - this.#knownMs > PATIENCE_MS) {
      this.host.notices.tell(`${nameOf(this.#last)} is out of sight.`);
      this.stop();
      return;
    } else if (this.host.may("locate") && nowMs - this.#askedMs > ASK_MS) {
      this.#askedMs = nowMs;
      // A failure is the same as not finding them.
      this.#ask(this.#last).catch(() => undefined);
    }
    const [wanted, wantedOf, params] = addressOf(this.#last);
    if (wanted === screen && wantedOf === of) return;
    this.#bound = [wanted, wantedOf];
    this.#travelling = true;
    this.host.go(wanted, params);
    this.#travelling = false;
  }

  async #ask(who: Who): Promise<void> {
    const options = { signal: AbortSignal.timeout(PATIENCE_MS) };
    const { entities } = await this.host.client.locate({ player: who.player }, options);
    const found = entities.find(({ id }) => id === who.id);
    if (!found || !this.is(who)) return;
    this.#last = found;
    this.#knownMs = performance.now();
  }
}
