import { taskOf } from "../edits/change.js";
import type { Entry } from "../edits/outbox.js";
import type { Explorer } from "../explorer.js";
import { caption, fill, h, icon, iconButton, isTyping, onceButton } from "../ui/dom.js";
import { count, sentence } from "../ui/format.js";
import { menu } from "./menu.js";

function nameOf(player: string): string {
  return player.replace(/^anonymous:/, "") || "nobody";
}

function timeOf(ms: number): string {
  const when = new Date(ms);
  const weekday = when.toDateString() === new Date().toDateString() ? undefined : "long";
  return when.toLocaleString([], { weekday, hour: "numeric", minute: "2-digit" });
}

/** Undo, redo, and the list of edits that are not yet saved. */
export class EditsMenu {
  readonly #undo = iconButton("undo", "Undo", () => this.app.history.undo());
  readonly #redo = iconButton("redo", "Redo", () => this.app.history.redo());
  readonly #summary = h("summary");
  readonly #list = h("ul");
  readonly #waiting = menu(
    "waiting",
    this.#summary,
    caption("Edits that are not saved yet"),
    this.#list,
  );
  readonly element = h("div", { className: "edits" }, this.#waiting, this.#undo, this.#redo);
  #reloading = false;
  #listed = "";

  constructor(private readonly app: Explorer) {
    const { client, history, outbox } = app;
    history.changed.on(() => this.#show());
    client.on("disconnected", () => this.#show());
    addEventListener("keydown", (event) => this.#takeShortcut(event));
    addEventListener("beforeunload", (event) => {
      const safe = outbox.durable && (this.#reloading || outbox.underWay.length === 0);
      if (!safe) event.preventDefault();
    });
    this.#show();
  }

  /** With no warning, as long as what waits is stored. */
  reloadPage(): void {
    this.#reloading = true;
    location.reload();
  }

  #takeShortcut(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    const button = key === "y" || event.shiftKey ? this.#redo : this.#undo;
    // The designer draws a file, and its Ctrl+Z must not reach into the world.
    if (isTyping(event) || button.getClientRects().length === 0) return;
    event.preventDefault();
    button.click();
  }

  #show(): void {
    const { history } = this.app;
    for (const [button, task] of [
      [this.#undo, history.undoable],
      [this.#redo, history.redoable],
    ] as const) {
      button.hidden = !this.app.may("edit");
      // A disabled button would drop the keyboard's focus.
      button.ariaDisabled = String(!task);
      button.title = [button.ariaLabel, task].filter(Boolean).join(": ");
    }
    this.#showWaiting(this.app.outbox.entries);
  }

  #showWaiting(entries: readonly Entry[]): void {
    // A button that is made anew while it is being pressed loses the press.
    const listed = JSON.stringify(entries.map((entry) => [entry.id, this.#stateOf(entry)]));
    if (listed === this.#listed) return;
    this.#listed = listed;
    const refused = entries.some(({ refusal }) => refusal);
    const [number = "", noun = ""] = count(entries.length, "edit").split(" ");
    const state = refused ? "not saved" : "waiting";
    this.#waiting.hidden = entries.length === 0;
    this.#waiting.open &&= entries.length > 0;
    this.#waiting.classList.toggle("refused", refused);
    fill(this.#summary, icon("waiting"), number, h("span", {}, ` ${noun} ${state}`));
    fill(this.#list, ...entries.map((entry) => this.#row(entry)));
  }

  #row(entry: Entry): HTMLElement {
    const { outbox } = this.app;
    const { why, insist } = this.#stateOf(entry);
    return h(
      "li",
      {},
      h("span", {}, taskOf(entry.change)),
      h("small", {}, why),
      h(
        "div",
        { className: "actions" },
        insist && onceButton(insist, () => outbox.insist(entry)),
        onceButton("Discard", () => outbox.discard(entry)),
      ),
    );
  }

  #stateOf(entry: Entry): { why: string; insist?: string } {
    const { client, outbox } = this.app;
    const { refusal, author } = entry;
    const obstacle = outbox.obstacle(entry);
    if (obstacle === "world") return { why: "It was made in another world, and waits for that." };
    if (obstacle === "role") return { why: "It waits for a token that may edit." };
    if (obstacle === "author") {
      const insist = `Send as ${nameOf(client.welcome?.access?.player ?? "")}`;
      return { why: `It waits for ${nameOf(author)}, who made it, to sign in.`, insist };
    }
    if (refusal) {
      const insist = refusal.overtaken ? "Save anyway" : "Try again";
      return { why: sentence(refusal.why), insist: client.welcome && insist };
    }
    return {
      why: client.state === "connected" ? this.#progressOf(entry) : "It waits for the connection.",
    };
  }

  #progressOf(entry: Entry): string {
    const { wait } = this.app.outbox;
    if (!wait) return "On its way.";
    if (wait.entry !== entry) return "It waits for an earlier edit.";
    return `Waits until ${timeOf(wait.untilMs)}. ${sentence(wait.why)}`;
  }
}
