import { type Child, h } from "../ui/dom.js";

/** A panel that drops from the header. Escape closes it, and so does turning to anything else. */
export function menu(name: string, summary: HTMLElement, ...content: Child[]): HTMLDetailsElement {
  const panel = h("div", { className: "panel" }, ...content);
  const element = h("details", { className: `menu ${name}` }, summary, panel);
  element.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    element.open = false;
    summary.focus();
  };
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (target instanceof Node && !element.contains(target)) element.open = false;
    });
  }
  return element;
}
