/** The cases to choose from, grouped by the first word of their ids. */

import type { CaseInfo } from "../../../bench/client.js";
import { button, disclosure, hint, row, stack } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";

export class CaseList {
  readonly element: HTMLElement;
  readonly #boxes = new Map<string, HTMLInputElement>();
  readonly #counters: (() => void)[] = [];

  constructor(cases: CaseInfo[], chosen: RegExp) {
    const runnable = cases.filter(({ needsHost }) => !needsHost);
    const groupOf = ({ id }: CaseInfo): string => String(id.split("/")[0]);
    const groups = [...new Set(runnable.map(groupOf))].map((name) =>
      this.#group(
        name,
        runnable.filter((item) => groupOf(item) === name),
        chosen,
      ),
    );
    this.element = stack(
      h("div", { className: "cases", onchange: () => this.#count() }, groups),
      this.#shortcuts([...this.#boxes.values()], "every case"),
      runnable.length < cases.length &&
        hint("Cases whose peer is a native program run only under npm run bench."),
    );
    this.#count();
  }

  get chosen(): string[] {
    return [...this.#boxes].filter(([, box]) => box.checked).map(([id]) => id);
  }

  #group(name: string, cases: CaseInfo[], chosen: RegExp): HTMLElement {
    const items = cases.map(({ id, work, peer }) => {
      const item = checkbox(
        [work, h("span", { className: "hint" }, ` against ${peer}`)],
        chosen.test(id),
      );
      item.control.value = id;
      this.#boxes.set(id, item.control);
      return item;
    });
    const boxes = items.map((item) => item.control);
    const tally = h("span", { className: "hint" });
    this.#counters.push(() => {
      tally.textContent = ` ${boxes.filter((box) => box.checked).length} of ${boxes.length}`;
    });
    const list = h(
      "div",
      {},
      items.map((item) => item.element),
    );
    return disclosure([name, tally], list, this.#shortcuts(boxes, name));
  }

  #shortcuts(boxes: HTMLInputElement[], name: string): HTMLElement {
    const set = (checked: boolean) => (): void => {
      for (const box of boxes) box.checked = checked;
      this.#count();
    };
    return row(
      button(`Choose ${name}`, set(true), "small"),
      button(`Clear ${name}`, set(false), "small"),
    );
  }

  #count(): void {
    for (const count of this.#counters) count();
  }
}
