import { checkbox, field, h } from "../ui/dom.js";
import { words } from "../ui/format.js";
import { type LandmarkType, PREFERENCES } from "./catalogue.js";

/** The fields of one type, which write straight into it. */
export function typeForm(type: LandmarkType, onchange: () => void): HTMLElement[] {
  const bound = <Control extends HTMLInputElement | HTMLSelectElement>(
    control: Control,
    store: (control: Control) => unknown,
  ): Control => {
    control.oninput = () => {
      store(control);
      onchange();
    };
    return control;
  };
  const number = (label: string, key: "min" | "max" | "length" | "width"): HTMLElement => {
    const input = h("input", { type: "number", min: "0", value: String(type[key]) });
    return field(
      label,
      bound(input, ({ value }) => (type[key] = Number(value))),
    );
  };
  const name = bound(h("input", { value: type.name }), ({ value }) => (type.name = value.trim()));
  // A loaded file's wrong word is shown as it is, so that choosing any other mends it.
  const places = [...new Set([...PREFERENCES, type.prefer])].map((value) =>
    h("option", { value, selected: value === type.prefer }, words(value)),
  );
  const rotate = checkbox("May be rotated", type.rotate, () => undefined);
  bound(rotate.input, ({ checked }) => (type.rotate = checked));
  return [
    field("Name", name),
    h("div", { className: "pair" }, number("At least", "min"), number("At most", "max")),
    field(
      "Prefers",
      bound(h("select", {}, ...places), ({ value }) => (type.prefer = value)),
    ),
    rotate.element,
    h("div", { className: "pair rectangle" }, number("Length", "length"), number("Width", "width")),
  ];
}
