import type { Client } from "@farfield/client";

import { h, iconButton } from "./dom.js";

const MAX_TOASTS = 3;

/** Shows loading, the state of the connection, and errors. */
export class Notices {
  readonly status = h("span", { className: "status", role: "status" });
  readonly #banner = h("div", { className: "banner", role: "alert", hidden: true });
  readonly #toasts = h("div", { className: "toasts" });
  readonly element = h("div", { className: "notices" }, this.#banner, this.#toasts);
  #busy = 0;

  constructor(private readonly client: Client) {
    client.on("connected", () => {
      this.#banner.hidden = true;
      this.#showStatus();
    });
    client.on("disconnected", ({ message }) => {
      this.#banner.hidden = false;
      this.#banner.textContent =
        client.state === "closed"
          ? `The server refused the connection: ${message}`
          : "No connection to the server. Trying again; edits made here will be sent then.";
      this.#showStatus();
    });
    client.on("error", (error) => this.fail(error));
    addEventListener("beforeunload", (event) => {
      if (client.unsavedEdits > 0) event.preventDefault();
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
    const message = h("span", {}, text.charAt(0).toUpperCase() + text.slice(1));
    const toast = h("div", { className: "toast error", role: "alert" }, message);
    toast.append(iconButton("close", "Dismiss", () => toast.remove()));
    this.#toast(toast, 15000);
  }

  #toast(toast: HTMLElement, lifeMs: number): void {
    const kept = [...this.#toasts.children].filter((old) => old.textContent !== toast.textContent);
    this.#toasts.replaceChildren(...kept.slice(1 - MAX_TOASTS), toast);
    setTimeout(() => toast.remove(), lifeMs);
  }

  #showStatus(): void {
    const { state, welcome } = this.client;
    const text = {
      connected: this.#busy > 0 ? "Loading" : "Live",
      connecting: welcome ? "Reconnecting" : "Connecting",
      closed: "Offline",
    }[state];
    if (this.status.textContent === text) return;
    this.status.textContent = text;
    this.status.dataset.state = text.toLowerCase();
  }
}
