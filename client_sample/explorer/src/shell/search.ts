import type { Explorer } from "../explorer.js";
import { caption, fill, form, h, icon, isTyping } from "../ui/dom.js";
import { Latest } from "../ui/lifetime.js";
import type { Destination, Prompt } from "./destination.js";
import { Finder } from "./finder.js";

const MAX_FOUND = 100;

/** Goes to things by name, id or position, and to the nearest sights. */
export class SearchBox {
  readonly #input = h("input", {
    type: "search",
    placeholder: "Name, id or x, y, z",
    ariaLabel: "Search",
    autocomplete: "off",
    enterKeyHint: "go",
    spellcheck: false,
  });
  readonly #list = h("div", { className: "panel results" });
  readonly element = form(
    () => this.app.run(() => this.#search()),
    icon("search"),
    this.#input,
    h("kbd", { ariaHidden: "true" }, "/"),
    this.#list,
  );
  readonly #finder: Finder;
  readonly #searching = new Latest();

  constructor(private readonly app: Explorer) {
    this.#finder = new Finder(app);
    Object.assign(this.element, { className: "search", role: "search" });
    this.#input.oninput = () => this.#suggest();
    this.#input.onfocus = ({ relatedTarget }) => {
      if (!this.#list.contains(relatedTarget as Node | null)) this.#suggest();
    };
    // Keeps the focus in the box, and so the list open, until a click on the list has landed.
    this.#list.onmousedown = (event) => event.preventDefault();
    this.element.onkeydown = (event) => this.#steer(event);
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || isTyping(event)) return;
      event.preventDefault();
      this.#input.focus();
    });
  }

  #steer(event: KeyboardEvent): void {
    if (event.key === "Escape") this.#leave();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const stops: HTMLElement[] = [this.#input, ...this.#list.querySelectorAll("button")];
    stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
  }

  #leave(): void {
    this.element.querySelector<HTMLElement>(":focus")?.blur();
  }

  #suggest(): void {
    this.#searching.stop();
    this.#offer("Go to", this.#finder.suggest(this.#input.value));
  }

  async #search(): Promise<void> {
    const text = this.#input.value.trim();
    if (!text) return;
    const signal = this.#searching.next();
    const matches = await this.#finder.match(text, signal);
    if (matches) {
      this.#offer("The nearest that match", matches);
      return;
    }
    const found = await this.#finder.find(text, signal);
    if (found.length === 1 && found[0]) this.#choose(found[0]);
    else this.#offer(`${found.length} have that name`, found.slice(0, MAX_FOUND));
  }

  #offer(title: string, destinations: (Destination | Prompt)[]): void {
    const options = destinations.map((destination) =>
      h(
        "button",
        { type: "button", onclick: () => this.#choose(destination) },
        h("span", {}, destination.title),
        h("small", {}, destination.note),
      ),
    );
    this.#list.hidden = options.length === 0;
    fill(this.#list, caption(title), ...options);
  }

  #choose(destination: Destination | Prompt): void {
    if ("starts" in destination) {
      this.#input.value = destination.starts;
      this.#input.focus();
      this.#suggest();
      return;
    }
    this.#input.value = "";
    this.#leave();
    this.app.run(() => Promise.resolve(destination.go()));
  }
}
