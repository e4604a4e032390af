/**
 * Records that outlive the page. Each has a key of its own in localStorage, so that windows never
 * write over each other's.
 */
export class Shelf<Item> {
  constructor(
    private readonly prefix: string,
    private readonly isItem: (value: Partial<Item>) => boolean,
  ) {}

  /** One that cannot be read is left where it is, and not given. */
  get(id: string): Item | undefined {
    return this.#read(localStorage.getItem(this.prefix + id));
  }

  all(): Item[] {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .flatMap((key) => this.get(key.slice(this.prefix.length)) ?? []);
  }

  /** Returns false if the browser has no room for it. */
  put(id: string, item: Item): boolean {
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(item));
      return true;
    } catch {
      return false;
    }
  }

  remove(id: string): void {
    localStorage.removeItem(this.prefix + id);
  }

  /** Hears of each record that another window writes or removes. `written` may be gone by now. */
  onchange(listener: (id: string, removed: boolean, written?: Item) => void): void {
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.prefix)) return;
      listener(key.slice(this.prefix.length), newValue === null, this.#read(newValue));
    });
  }

  #read(text: string | null): Item | undefined {
    try {
      const value = JSON.parse(text ?? "") as Partial<Item>;
      return this.isItem(value) ? (value as Item) : undefined;
    } catch {
      return undefined;
    }
  }
}
