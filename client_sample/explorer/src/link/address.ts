import { at, type Place } from "@farfield/client";

export type Params = Record<string, string | number | undefined>;

// Safari refuses a page that rewrites its address more than 100 times in 30 seconds.
const REWRITE_MS = 320;
// A link that "ends in #token=" may have had a screen's own "#" before that.
const TOKEN = /(?:[#?&]|%23)token=([^&#]*)/;

/** With its "?", or empty. */
export function queryOf(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `?${query.toString().replaceAll("%2C", ",")}` : "";
}

/** The part of the page's address after "#": a screen, and what it shows. */
export class Address {
  #screen = "";
  // As last read or written here. Any other is a new one that still awaits its `hashchange`.
  #known = location.href;
  #wanted: string | undefined;
  #timer = 0;

  read(): { screen: string; params: URLSearchParams } {
    const [, screen = "", query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
    this.#known = location.href;
    this.#wanted = undefined;
    return { screen, params: new URLSearchParams(query) };
  }

  /**
   * Takes a token out, so that nobody shares it. Alone, it gives way to the address `before` it.
   * Otherwise the rest is left as it is until it is read.
   */
  takeToken(before = "#"): { token: string; alone: boolean } | undefined {
    const match = TOKEN.exec(location.hash);
    if (!match) return undefined;
    const rest = location.hash
      .replace(new RegExp(TOKEN, "g"), "")
      .replace(/^([^?&]*)&/, "$1?")
      .replace(/^#?/, "#");
    const alone = rest === "#";
    history.replaceState(null, "", alone ? (this.#wanted ?? before) : rest);
    this.#known = alone ? location.href : "";
    return { token: match[1] ?? "", alone };
  }

  /** Leaves only the screen's name, for a page that is about to be loaded again. */
  forgetPlace(): void {
    history.replaceState(null, "", `#${this.#screen}`);
    this.#known = "";
  }

  /** Adds to the history. */
  push(screen: string, params: Params): void {
    this.#write();
    history.pushState(null, "", `#${screen}${queryOf(params)}`);
  }

  /** Names the screen that `keep` is for. */
  enter(screen: string): void {
    this.#screen = screen;
  }

  /** Keeps the address up with the screen, without adding to the history. Call it at any rate. */
  keep(params: Params): void {
    this.#wanted = `#${this.#screen}${queryOf(params)}`;
    if (this.#timer === 0) this.#writeAndRest();
  }

  #writeAndRest(): void {
    this.#timer = this.#write() ? window.setTimeout(() => this.#writeAndRest(), REWRITE_MS) : 0;
  }

  #write(): boolean {
    const wanted = this.#wanted;
    if (wanted === undefined || location.href !== this.#known) return false;
    this.#wanted = undefined;
    if (wanted === location.hash) return false;
    history.replaceState(null, "", wanted);
    this.#known = location.href;
    return true;
  }
}

/**
 * An address's parameters, which people type and cut short. A wrong one is reported and counts as
 * left out, so that the screen opens all the same.
 */
export class Given {
  constructor(
    private readonly params: URLSearchParams,
    private readonly report: (error: unknown) => void,
  ) {}

  text(name: string): string | undefined {
    return this.params.get(name) || undefined;
  }

  has(name: string): boolean {
    return this.params.has(name);
  }

  number(name: string): number | undefined {
    return this.#read(name, (text) => {
      if (!Number.isFinite(Number(text))) throw new Error(`The address's ${name} is not a number`);
      return Number(text);
    });
  }

  place(name: string): Place | undefined {
    return this.#read(name, (text) => at(text.replaceAll("−", "-")));
  }

  #read<Value>(name: string, parse: (text: string) => Value): Value | undefined {
    const text = this.text(name);
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }
}
