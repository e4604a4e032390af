import { Topic } from "../ui/lifetime.js";
import { type Change, taskOf } from "./change.js";
import type { Entry, Outbox } from "./outbox.js";

const MAX_STEPS = 100;

/** What was sent, and can be reversed; or what was held back, and can be sent after all. */
type Step = { entry: Entry } | { withdrawn: Change };

/** Undo and redo, for the changes made in this window. Both are edits like any other. */
export class History {
  readonly changed = new Topic();
  #done: Step[] = [];
  #undone: Step[] = [];
  readonly #saved = new WeakSet<Entry>();

  constructor(private readonly outbox: Outbox) {
    outbox.saved.on((entry) => {
      this.#saved.add(entry);
      this.changed.tell();
    });
    outbox.lost.on((entry) => this.#forgetIfOurs(entry));
    outbox.changed.on(() => this.changed.tell());
  }

  /** What Undo would take back, if anything. */
  get undoable(): string | undefined {
    return this.#describe(this.#done);
  }

  get redoable(): string | undefined {
    return this.#describe(this.#undone);
  }

  make(change: Change): void {
    this.#done = [...this.#done.slice(1 - MAX_STEPS), { entry: this.outbox.add(change) }];
    this.#undone = [];
    this.changed.tell();
  }

  undo(): void {
    this.#turn(this.#done, this.#undone);
  }

  redo(): void {
    this.#turn(this.#undone, this.#done);
  }

  // Skipping just that step would have Undo take back an edit that the player does not mean.
  #forgetIfOurs(entry: Entry): void {
    const isIt = (step: Step): boolean => "entry" in step && step.entry === entry;
    if (![...this.#done, ...this.#undone].some(isIt)) return;
    this.#done = [];
    this.#undone = [];
  }

  #describe(steps: Step[]): string | undefined {
    const step = steps.filter((each) => this.#counts(each)).at(-1);
    const change = step && ("entry" in step ? step.entry.change : step.withdrawn);
    return change && taskOf({ ...change, undoes: false });
  }

  // One that was discarded, or that found nothing to change, has nothing to reverse.
  #counts(step: Step): boolean {
    if (!("entry" in step)) return true;
    const { entry } = step;
    return this.#saved.has(entry)
      ? Boolean(entry.plan?.inverse)
      : this.outbox.entries.includes(entry);
  }

  #turn(from: Step[], to: Step[]): void {
    let step = from.pop();
    while (step && !this.#counts(step)) step = from.pop();
    if (step) to.push(this.#reverse(step));
    this.changed.tell();
  }

  #reverse(step: Step): Step {
    if (!("entry" in step)) return { entry: this.outbox.add(step.withdrawn) };
    const inverse = step.entry.plan?.inverse;
    if (inverse) return { entry: this.outbox.add(inverse) };
    this.outbox.discard(step.entry);
    return { withdrawn: step.entry.change };
  }
}
