import { Shelf } from "../ui/shelf.js";
import { type Catalogue, writeCatalogue } from "./catalogue.js";

const OPEN_KEY = "farfield.open-draft";
// Where an earlier release kept its one draft.
const SINGLE_DRAFT_KEY = "farfield.catalogue";

export interface Draft {
  id: string;
  /** New with each change, so that a window can tell that another has been there. */
  version: string;
  changedMs: number;
  fileName: string;
  /** Just as it was loaded. Saving does not count, since a page cannot tell if a download ends well. */
  untouched: boolean;
  catalogue: Catalogue;
}

function unique(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function isDraft({ id, catalogue }: Partial<Draft>): boolean {
  return Boolean(id && catalogue && writeCatalogue(catalogue));
}

function draftOf(catalogue: Catalogue, fileName: string, untouched: boolean): Draft {
  return { id: unique(), version: unique(), changedMs: Date.now(), fileName, untouched, catalogue };
}

/**
 * The catalogue being drawn, and the others that the browser keeps. No window writes over work that
 * it has not seen, and a draft that has been changed goes only when the player deletes it.
 */
export class Drafts {
  current: Draft;
  readonly #shelf = new Shelf<Draft>("farfield.draft.", isDraft);
  // The current one's file, as it was when last stored or opened.
  #text: string;
  #stored = true;

  constructor(
    starter: Catalogue,
    private readonly words: { tell(text: string): void; fail(text: string): void },
    onOthersChanged: () => void,
  ) {
    this.#takeSingleDraft();
    const [newest] = this.#all();
    this.current =
      this.#shelf.get(sessionStorage.getItem(OPEN_KEY) ?? "") ??
      newest ??
      draftOf(starter, "landmarks.toml", true);
    this.#text = writeCatalogue(this.current.catalogue);
    this.#shelf.onchange((id, removed) => {
      if (id === this.current.id && removed && !this.current.untouched) this.#store();
      onOthersChanged();
    });
    addEventListener("beforeunload", (event) => {
      if (this.atRisk) event.preventDefault();
    });
  }

  /** The newest first. Another window's change to the current one counts as another draft. */
  get others(): Draft[] {
    return this.#all().filter(({ version }) => version !== this.current.version);
  }

  /** Whether opening another would lose the current one, for want of room in the browser. */
  get atRisk(): boolean {
    return !this.#stored && !this.current.untouched;
  }

  /** To be called after anything that may have changed `current.catalogue`. */
  keep(): void {
    const text = writeCatalogue(this.current.catalogue);
    if (text === this.#text) return;
    this.#text = text;
    this.current.untouched = false;
    if (this.#overtaken) {
      this.words.tell("Another window has changed this draft. Both are kept: see Other drafts.");
    }
    this.#store({ version: unique(), changedMs: Date.now() });
  }

  start(catalogue: Catalogue, fileName: string): void {
    this.open(draftOf(catalogue, fileName, true));
    this.#store();
  }

  open(draft: Draft): void {
    if (this.current.untouched && !this.#overtaken) this.#shelf.remove(this.current.id);
    this.current = draft;
    this.#text = writeCatalogue(draft.catalogue);
    this.#stored = true;
    sessionStorage.setItem(OPEN_KEY, draft.id);
  }

  delete({ id }: Draft): void {
    this.#shelf.remove(id);
    if (id === this.current.id) this.#store();
  }

  get #overtaken(): boolean {
    const stored = this.#shelf.get(this.current.id);
    return stored !== undefined && stored.version !== this.current.version && this.#stored;
  }

  #all(): Draft[] {
    return this.#shelf.all().sort((a, b) => b.changedMs - a.changedMs);
  }

  #store(stamp: Partial<Draft> = {}): void {
    // What is under its id is another window's work or, after a failure to store, may be.
    if (this.#overtaken || !this.#stored) this.current.id = unique();
    Object.assign(this.current, stamp);
    this.#stored = this.#shelf.put(this.current.id, this.current);
    if (this.#stored) sessionStorage.setItem(OPEN_KEY, this.current.id);
    else this.words.fail("The browser has no room to keep this draft. Save it, or delete another.");
  }

  #takeSingleDraft(): void {
    const old = new Shelf<Catalogue>(SINGLE_DRAFT_KEY, ({ types }) => Array.isArray(types));
    const catalogue = old.get("");
    const draft = catalogue && draftOf(catalogue, "landmarks.toml", false);
    if (draft && this.#shelf.put(draft.id, draft)) old.remove("");
  }
}
