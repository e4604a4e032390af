import type { Value } from "../edits/change.js";
import type { History } from "../edits/history.js";
import { textOf } from "../edits/property_planner.js";
import { button, form, h } from "./dom.js";

/** A value of the same type as `old`, or else what the text should have been. */
function parsed(text: string, old: Value): Value | string {
  if ("text" in old) return { text };
  const bare = text.trim().toLowerCase();
  if ("flag" in old)
    return ["true", "false"].includes(bare) ? { flag: bare === "true" } : "Give true or false.";
  if ("number" in old)
    return bare && Number.isFinite(Number(bare)) ? { number: Number(bare) } : "Give a number.";
  const whole = /^[-+]?\d+$/.test(bare) && BigInt.asIntN(64, BigInt(bare)) === BigInt(bare);
  return whole ? { integer: String(BigInt(bare)) } : "Give a whole number.";
}

interface Editing {
  target: string;
  name: string;
  key: string;
  seen: Value;
}

/** Changes the value of one property, and keeps its type. */
export class PropertyForm {
  readonly #key = h("span");
  readonly #input = h("input", { autocomplete: "off" });
  readonly element = form(
    () => this.#save(),
    h("label", { className: "field" }, this.#key, this.#input),
    h("button", { className: "primary" }, "Save"),
    button("Cancel", () => this.close()),
  );
  #editing: Editing | undefined;

  constructor(private readonly history: History) {
    Object.assign(this.element, { className: "property", hidden: true });
    this.#input.oninput = () => this.#input.setCustomValidity("");
    this.element.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.close();
    };
  }

  open(editing: Editing): void {
    this.#editing = editing;
    this.#key.textContent = `New ${editing.key}`;
    this.#input.value = textOf(editing.seen);
    this.#input.setCustomValidity("");
    this.element.hidden = false;
    this.#input.focus();
    this.#input.select();
  }

  close(): void {
    if (this.element.contains(document.activeElement)) this.element.parentElement?.focus();
    this.#editing = undefined;
    this.element.hidden = true;
  }

  #save(): void {
    if (!this.#editing) return;
    const { target, name, key, seen } = this.#editing;
    const to = parsed(this.#input.value, seen);
    if (typeof to === "string") {
      this.#input.setCustomValidity(to);
      this.#input.reportValidity();
      return;
    }
    this.close();
    if (textOf(to) === textOf(seen)) return;
    const task = `Set ${key} of ${name} to ${textOf(to)}`;
    const done = `Saved: ${key} of ${name} is now ${textOf(to)}`;
    this.history.make({ kind: "property", target, key, to, seen, task, done });
  }
}
