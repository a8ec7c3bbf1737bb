/** The cases to choose from, in groups, with a search. */

import type { CaseInfo } from "../../../bench/client.js";
import { button, disclosure, hint, row, stack } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { checkbox, textField } from "../ui/fields.js";
import { formatCount } from "../ui/format.js";
import { grouped } from "./groups.js";

type Item = ReturnType<typeof checkbox> & { words: string };

interface Group {
  element: HTMLDetailsElement;
  tally: HTMLElement;
  items: Item[];
}

export class CaseList {
  readonly element: HTMLElement;
  readonly #groups: Group[];
  readonly #items: Item[];
  readonly #search = textField("Find cases");
  readonly #total = hint();

  constructor(cases: CaseInfo[], chosen: RegExp) {
    const runnable = cases.filter(({ needsHost }) => !needsHost);
    this.#groups = grouped(runnable).map(([name, members]) => this.#group(name, members, chosen));
    this.#items = this.#groups.flatMap(({ items }) => items);
    this.#search.control.oninput = () => this.#filter();
    const groups = this.#groups.map(({ element }) => element);
    this.element = stack(
      this.#search.element,
      this.#shortcuts(this.#items, "all shown"),
      h("div", { className: "cases", onchange: () => this.#count() }, groups),
      this.#total,
      runnable.length < cases.length &&
        hint("Cases whose peer is a native program run only under npm run bench."),
    );
    this.#count();
  }

  get chosen(): string[] {
    return this.#items.flatMap(({ control }) => (control.checked ? control.value : []));
  }

  #group(name: string, cases: CaseInfo[], chosen: RegExp): Group {
    const items = cases.map(({ id, work, peer }): Item => {
      const against = h("span", { className: "hint" }, ` against ${peer}`);
      const item = checkbox([work, against], chosen.test(id));
      item.control.value = id;
      return { ...item, words: [name, id, work, peer].join(" ").toLowerCase() };
    });
    const tally = h("span", { className: "hint" });
    const list = h(
      "div",
      {},
      items.map((item) => item.element),
    );
    return {
      element: disclosure([name, tally], list, this.#shortcuts(items, "these")),
      tally,
      items,
    };
  }

  #shortcuts(items: Item[], name: string): HTMLElement {
    const set = (checked: boolean) => (): void => {
      for (const { element, control } of items) if (!element.hidden) control.checked = checked;
      this.#count();
    };
    return row(
      button(`Choose ${name}`, set(true), "small"),
      button(`Clear ${name}`, set(false), "small"),
    );
  }

  #filter(): void {
    const wanted = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const { element, words } of this.#items)
      element.hidden = !wanted.every((word) => words.includes(word));
    for (const { element, items } of this.#groups) {
      element.hidden = items.every((item) => item.element.hidden);
      element.open = wanted.length > 0;
    }
    if (this.#groups.every(({ element }) => element.hidden))
      this.#search.showError("No case has these words.");
  }

  #count(): void {
    for (const { tally, items } of this.#groups)
      tally.textContent = ` ${items.filter(({ control }) => control.checked).length} of ${items.length}`;
    this.#total.textContent = `${this.chosen.length} of ${formatCount(this.#items.length, "case")} chosen.`;
  }
}
