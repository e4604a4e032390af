// Building elements. Strings always become text nodes, so players' words are never markup.

export type Child = Node | string | false | undefined;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

const ICONS: Record<string, string> = {
  logo: "M12 2l2 8 8 2-8 2-2 8-2-8-8-2 8-2z",
  galaxy: "M12 12c3-3 8 0 6 5s-10 5-14 1M12 12c-3 3-8 0-6-5s10-5 14-1",
  flight: "M21 3L3 10.5l7.5 3 3 7.5z",
  system:
    "M15 12a3 3 0 11-6 0 3 3 0 016 0M21 12a9 9 0 11-5.5-8.3M21 6a1.6 1.6 0 11-3.2 0A1.6 1.6 0 0121 6",
  surface: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  designer: "M4 4h16v16H4zM4 12h16M12 4v16",
  search: "M17 10.5a6.5 6.5 0 11-13 0 6.5 6.5 0 0113 0M15.5 15.5L20 20",
  player: "M16 8a4 4 0 11-8 0 4 4 0 018 0M4 21c1-8 15-8 16 0",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  close: "M6 6l12 12M18 6L6 18",
};

export function icon(name: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name] ?? "");
  return svg;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick }, label);
}

export function iconButton(name: string, label: string, onclick: () => void): HTMLButtonElement {
  const properties = { className: "plain", title: label, ariaLabel: label, onclick };
  return h("button", { type: "button", ...properties }, icon(name));
}

export function form(onsubmit: () => void, ...children: Child[]): HTMLFormElement {
  const element = h("form", {}, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return element;
}

export function field(label: string, ...controls: Child[]): HTMLElement {
  return h("label", { className: "field" }, h("span", {}, label), ...controls);
}

export function checkbox(label: string, checked: boolean, onchange: () => void): Toggle {
  const input = h("input", { type: "checkbox", checked, onchange });
  return { input, element: h("label", { className: "check" }, input, label) };
}

export interface Toggle {
  input: HTMLInputElement;
  element: HTMLElement;
}

export function swatch(colour: string): HTMLElement {
  const element = h("span", { className: "swatch" });
  element.style.background = colour;
  return element;
}

/** A row of buttons, of which one is on. */
export class Choice<Value extends string> {
  readonly element = h("div", { className: "choice", role: "group" });
  readonly #buttons = new Map<Value, HTMLElement>();
  #value: Value;

  constructor(labels: Record<Value, string>, value: NoInfer<Value>, onchange: () => void) {
    for (const option of Object.keys(labels) as Value[]) {
      const choose = (): void => {
        this.value = option;
        onchange();
      };
      this.#buttons.set(option, this.element.appendChild(button(labels[option], choose)));
    }
    this.value = this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  /** Ignores what is not one of the options. */
  set value(value: string | null) {
    if (!this.#buttons.has(value as Value)) return;
    this.#value = value as Value;
    for (const [option, element] of this.#buttons) element.ariaPressed = String(option === value);
  }
}

/** The line that explains a screen's controls. */
export function hints(...pairs: [control: string, effect: string][]): HTMLElement {
  const items = pairs.map(([control, effect]) => h("span", {}, h("kbd", {}, control), effect));
  return h("div", { className: "hints" }, ...items);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return h("section", {}, h("h3", {}, title), ...children);
}

/** Whether a key press is meant for a text box, and not for the screen. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return (
    target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea")
  );
}
