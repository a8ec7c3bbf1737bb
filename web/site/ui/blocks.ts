/** The pieces that every page is laid out with. */

import { type Child, h, uniqueId } from "./dom.js";

/** `look` is any of `step`, which numbers it, `half`, `third` and `two-thirds`. */
export function panel(title: string, look: string, ...children: Child[]): HTMLElement {
  const heading = h("h2", { id: uniqueId() }, title);
  const section = h("section", { className: `panel ${look}` }, heading, children);
  section.setAttribute("aria-labelledby", heading.id);
  return section;
}

const group =
  (className: string) =>
  (...children: Child[]): HTMLElement =>
    h("div", { className }, children);

export const row = group("row");
export const stack = group("stack");
export const columns = group("columns");

export function hint(...children: Child[]): HTMLElement {
  return h("p", { className: "hint" }, children);
}

export function notice(tone: "good" | "warning" | "bad", ...children: Child[]): HTMLElement {
  return h("p", { className: `notice ${tone}` }, children);
}

export function mono(text: string): HTMLElement {
  return h("span", { className: "mono" }, text);
}

/** Sets what follows each `^` as an exponent. */
export function formula(text: string): HTMLElement {
  const pieces = text.split(/\^\(?([^ )]+)\)?/);
  return h(
    "div",
    {},
    pieces.map((piece, index) => (index % 2 ? h("sup", {}, piece) : piece)),
  );
}

export function button(label: string, onclick: () => unknown, look = ""): HTMLButtonElement {
  return h("button", { type: "button", className: look, onclick: () => void onclick() }, label);
}

export function disclosure(summary: Child, ...children: Child[]): HTMLDetailsElement {
  return h("details", {}, h("summary", {}, summary), stack(children));
}

export function facts(entries: Record<string, Child>): HTMLElement {
  const items = Object.entries(entries).filter(([, value]) => value);
  return h(
    "dl",
    { className: "facts" },
    items.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

export function table(headings: string[], rows: Child[][]): HTMLElement {
  const line = (tag: "th" | "td", cells: Child[]): HTMLElement =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  const body = rows.map((cells) => line("td", cells));
  return h(
    "div",
    { className: "scroll", tabIndex: 0 },
    h("table", {}, h("thead", {}, line("th", headings)), h("tbody", {}, body)),
  );
}
