/** The TypeScript that does what a page just did, ready to copy. */

import { hint, panel, row } from "./blocks.js";
import { fill, h } from "./dom.js";
import { Task } from "./task.js";

const TOKENS = /("(?:[^"\\\n]|\\.)*"|\/\/.*|\b(?:import|from|const|await|declare|new|for|of)\b)/;

/** Lines that do not apply are left as `false` or `undefined`. */
export type CodeLines = (string | false | undefined)[];

export class CodePanel {
  readonly element: HTMLElement;
  readonly #code = h("code");
  readonly #task = new Task();

  constructor() {
    const copy = this.#task.button("Copy the code", async () => {
      // The clipboard needs HTTPS and a permission. Without them, the code is at least selected.
      getSelection()?.selectAllChildren(this.#code);
      try {
        await navigator.clipboard.writeText(this.#code.textContent);
        return hint("Copied.");
      } catch {
        return hint(
          "The browser keeps this page from the clipboard. The code is selected: copy it.",
        );
      }
    });
    const block = h("pre", { tabIndex: 0 }, this.#code);
    this.element = panel("The same in TypeScript", "", block, row(copy), this.#task.element);
  }

  show(lines: CodeLines): void {
    const pieces = lines
      .filter((line) => typeof line === "string")
      .join("\n")
      .split(TOKENS);
    const kind = (token: string): string =>
      token.startsWith('"') ? "string" : token.startsWith("//") ? "comment" : "keyword";
    fill(
      this.#code,
      pieces.map((piece, index) =>
        index % 2 ? h("span", { className: kind(piece) }, piece) : piece,
      ),
    );
    this.#task.show();
  }
}

/** Source text for an options object, or nothing where it is empty. */
export function optionsCode(options: object, lead = ""): string {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  const fields = entries.map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return fields.length > 0 ? `${lead}{ ${fields.join(", ")} }` : "";
}
