/** One party's panel: what it holds, and the one thing that it does. */

import { button, facts, hint, panel, row } from "../ui/blocks.js";
import { type Child, fill, h } from "../ui/dom.js";
import { Task } from "../ui/task.js";

export class Party {
  readonly element: HTMLElement;
  readonly task = new Task();
  readonly #holdings = h("div", { className: "holdings" });

  constructor(
    title: string,
    about: string,
    [verb, act]: [string, () => unknown],
    ...controls: Child[]
  ) {
    const content = [
      hint(about),
      this.#holdings,
      controls,
      row(button(verb, act)),
      this.task.element,
    ];
    this.element = panel(title, "step third", content);
  }

  /** What has not reached it yet is left as `undefined`. */
  holds(items: Record<string, Child>): void {
    const all = Object.entries(items).map(([name, item]) => [name, item ?? hint("Not yet")]);
    fill(this.#holdings, facts(Object.fromEntries(all)));
  }
}
