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

/** Replaces an element's children. The keyboard's focus passes to the same control among the new. */
export function fill(element: Element, ...children: Child[]): void {
  const focused = document.activeElement;
  const inside = focused !== element && element.contains(focused);
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  if (!inside || !focused) return;
  const same = [...element.querySelectorAll<HTMLElement>(focused.tagName)].find(
    ({ textContent, ariaLabel }) =>
      textContent === focused.textContent && ariaLabel === focused.ariaLabel,
  );
  const heir = same ?? element.closest<HTMLElement>(".panel");
  if (heir && !same && !heir.hasAttribute("tabindex")) heir.tabIndex = -1;
  heir?.focus({ preventScroll: true });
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
  company:
    "M13 8a3.5 3.5 0 11-7 0 3.5 3.5 0 017 0M2.5 20c1-7 13-7 14 0M16.5 5a3.3 3.3 0 010 6M19 15c1.5 1 2.3 2.6 2.5 5",
  unseen: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0M15 12a3 3 0 11-6 0 3 3 0 016 0M4 20L20 4",
  holdings: "M4 7.5L12 3l8 4.5v9L12 21l-8-4.5zM4 7.5l8 4.5 8-4.5M12 12v9",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  waiting: "M21 12a9 9 0 11-18 0 9 9 0 0118 0M12 7v5l3 2",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fold: "M6 9l6 6 6-6",
  ahead: "M6 15l6-6 6 6",
  back: "M6 9l6 6 6-6",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
  up: "M12 17V5M7 10l5-5 5 5M6 21h12",
  down: "M12 7v12M7 14l5 5 5-5M6 3h12",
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

/**
 * For a button that makes an edit, and so may give its place to another: the second click of a
 * double one, and a held key, do nothing.
 */
export function onceButton(label: string, action: () => void): HTMLButtonElement {
  const element = button(label, action);
  element.onclick = ({ detail }) => {
    if (detail <= 1) action();
  };
  element.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  return element;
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

/** A legend's run of colours, which the style sheet has under `name`, and what its ends mean. */
export function ramp(name: string, low: string, high: string): HTMLElement[] {
  return [
    h("div", { className: `ramp ${name}` }),
    h("div", { className: "ends" }, h("span", {}, low), h("span", {}, high)),
  ];
}

/** A row of buttons, of which one is on. */
export class Choice<Value extends string> {
  readonly element = h("div", { className: "choice", role: "group" });
  readonly #buttons = new Map<Value, HTMLElement>();
  #value: Value;

  constructor(
    name: string,
    labels: Record<Value, string>,
    value: NoInfer<Value>,
    onchange: () => void,
  ) {
    this.element.ariaLabel = name;
    for (const option of Object.keys(labels) as Value[]) {
      const choose = (): void => {
        this.value = option;
        onchange();
      };
      this.#buttons.set(option, this.element.appendChild(button(labels[option], choose)));
    }
    this.value = this.#value = value;
  }

  /** Shows or hides one of the buttons. */
  offer(option: Value, offered: boolean): void {
    this.#buttons.get(option)?.toggleAttribute("hidden", !offered);
  }

  get value(): Value {
    return this.#value;
  }

  /** Ignores what is not one of the options. */
  set value(value: string | undefined) {
    if (!this.#buttons.has(value as Value)) return;
    this.#value = value as Value;
    for (const [option, element] of this.#buttons) element.ariaPressed = String(option === value);
  }
}

type Hint = [control: string, effect: string];

/** Explains a screen's controls. The style sheet shows the set for what the player is using. */
export function hints(sets: Record<"mouse" | "touch" | "keys", Hint[]>): HTMLElement {
  const lines = Object.entries(sets).map(([className, set]) =>
    h("p", { className }, ...set.map(([how, what]) => h("span", {}, h("kbd", {}, how), what))),
  );
  return h("div", { className: "hints" }, ...lines);
}

export function caption(text: string): HTMLElement {
  return h("p", { className: "caption" }, text);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return h("section", { role: "group", ariaLabel: title }, caption(title), ...children);
}

/** A screen's own panel. */
export function tools(...children: Child[]): HTMLElement {
  const named = { role: "region", ariaLabel: "Controls", tabIndex: 0 };
  return h("div", { className: "panel tools", ...named }, ...children);
}

/** Makes an element a screen's picture, which takes the focus and keys of its own. */
export function picture<Picture extends HTMLElement>(element: Picture, name: string): Picture {
  return Object.assign(element, { role: "application", ariaLabel: name, tabIndex: 0 });
}

export function focusPicture(): void {
  const shown = document.querySelector<HTMLElement>(".view:not([hidden]) [role=application]");
  shown?.focus({ preventScroll: true });
}

/** Says, in place of a picture, why there is none. */
export function emptyNote(): HTMLElement {
  return h("p", { className: "empty", role: "status" });
}

/** Whether a key press is meant for a text box, and not for the screen. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return (
    target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea")
  );
}
