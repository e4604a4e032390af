import { type Client, ErrorCode, type FarfieldError } from "@farfield/client";

import { button, fill, h, iconButton } from "./dom.js";
import { capitalised } from "./format.js";
import { Topic } from "./lifetime.js";

const MAX_TOASTS = 3;

/** Shows loading, the state of the connection, and errors. */
export class Notices {
  readonly status = h("span", { className: "status", role: "status" });
  readonly #banner = h("div", { className: "banner", role: "alert", hidden: true });
  readonly #toasts = h("div", { className: "toasts" });
  readonly element = h("div", { className: "notices" }, this.#banner, this.#toasts);
  /** The player has pressed the banner's button. */
  readonly signInWanted = new Topic();
  #busy = 0;
  #needsToken = false;

  constructor(private readonly client: Client) {
    client.on("connected", () => {
      this.#banner.hidden = true;
      this.#needsToken = false;
      this.#showStatus();
    });
    client.on("disconnected", (why) => {
      this.#needsToken = why.code === ErrorCode.UNAUTHENTICATED;
      this.#showBanner(why);
      this.#showStatus();
    });
    client.on("generationFailed", ({ message }) => {
      this.tell(`The server will send the world, since this page cannot generate it: ${message}`);
    });
    client.on("error", (error) => {
      // The list of players shows those of presence, which come many times a second.
      if (!error.about) this.fail(error);
    });
    this.#showStatus();
  }

  /** Shows "Loading" until the function that it returns is first called. */
  busy(): () => void {
    let counted = true;
    ++this.#busy;
    this.#showStatus();
    return () => {
      if (counted) --this.#busy;
      counted = false;
      this.#showStatus();
    };
  }

  tell(message: string): void {
    this.#toast(h("div", { className: "toast", role: "status" }, message), 3500);
  }

  fail(error: unknown): void {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const text = error instanceof Error ? error.message : String(error);
    const message = h("span", {}, capitalised(text));
    const toast = h("div", { className: "toast error", role: "alert" }, message);
    toast.append(iconButton("close", "Dismiss", () => toast.remove()));
    this.#toast(toast, 15000);
  }

  #showBanner({ message }: FarfieldError): void {
    const { state, welcome } = this.client;
    const refused = this.#needsToken || state === "closed";
    const text = !refused
      ? "No connection to the server. Trying again; edits made here will be sent then."
      : this.#needsToken && welcome
        ? `You are signed out: ${message}. Edits made here wait for a new token.`
        : `The server refused the connection: ${message}`;
    this.#banner.hidden = false;
    if (this.#banner.firstChild?.textContent === text) return;
    const signIn = this.#needsToken && welcome && button("Sign in", () => this.signInWanted.tell());
    fill(this.#banner, h("span", {}, text), signIn);
  }

  #toast(toast: HTMLElement, lifeMs: number): void {
    const kept = [...this.#toasts.children].filter((old) => old.textContent !== toast.textContent);
    this.#toasts.replaceChildren(...kept.slice(1 - MAX_TOASTS), toast);
    setTimeout(() => toast.remove(), lifeMs);
  }

  #showStatus(): void {
    const { state, welcome, generates } = this.client;
    this.status.title = generates ? "This page generates the world, and only edits travel" : "";
    const text = {
      connected: this.#busy > 0 ? "Loading" : "Live",
      connecting: this.#needsToken ? "Signed out" : welcome ? "Reconnecting" : "Connecting",
      closed: "Offline",
    }[state];
    if (this.status.textContent === text) return;
    fill(this.status, h("span", {}, text));
    this.status.dataset.state = text.toLowerCase();
  }
}
