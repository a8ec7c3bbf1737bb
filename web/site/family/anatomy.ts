/** A ciphertext's parts and their sizes, each with a button that damages it. */

import { TrapdoorError } from "trapdoor-wasm";
import { hint, notice, panel, stack, table } from "../ui/blocks.js";
import { bytesOf, flipped } from "../ui/bytes.js";
import { seriesColour } from "../ui/charts.js";
import { type Child, fill, h } from "../ui/dom.js";
import { formatBytes } from "../ui/format.js";
import { type Job, Task } from "../ui/task.js";

export interface Part {
  name: string;
  bytes: number;
}

/** Decrypts a damaged copy. It rejects, or says what came out. */
type Attempt = (damaged: Blob, job: Job) => Promise<Child>;

export class AnatomyPanel {
  readonly element: HTMLElement;
  readonly #content = stack();
  readonly #task = new Task();

  constructor() {
    this.element = panel("Inside the ciphertext", "half", this.#content, this.#task.element);
    fill(this.#content, hint("Encrypt something to see its parts, and to try damaging them."));
  }

  show(ciphertext: Blob, all: Part[], attempt: Attempt): void {
    let end = 0;
    const parts = all.filter(({ bytes }) => bytes > 0);
    // Grey is for a header, which a ciphertext in one piece does not have.
    const colour = (index: number): string => seriesColour(parts.length > 1 ? index : 1);
    const rows = parts.map(({ name, bytes }, index) => {
      end += bytes;
      const position = end - Math.ceil(bytes / 2);
      const flip = (job: Job): Promise<Child> => tamper(ciphertext, position, attempt, job);
      const button = this.#task.button("Flip a byte", flip, "small");
      button.ariaLabel = `Flip a byte of ${name}`;
      const swatch = h("span", { className: "swatch", style: { background: colour(index) } });
      return [
        h("span", { className: "swatched" }, swatch, name),
        h("span", { className: "unbroken" }, formatBytes(bytes)),
        button,
      ];
    });
    const segments = parts.map(({ bytes }, index) =>
      h("div", { style: { flex: `${bytes} 0 0`, background: colour(index) } }),
    );
    fill(
      this.#content,
      h("div", { className: "strip" }, segments),
      table(["Part", "Size", "Tamper"], rows),
    );
    this.#task.show();
  }
}

async function tamper(whole: Blob, position: number, attempt: Attempt, job: Job): Promise<Child> {
  const byte = flipped(await bytesOf(whole.slice(position, position + 1)), 0);
  const damaged = new Blob([whole.slice(0, position), byte, whole.slice(position + 1)]);
  const change = `With byte ${position.toLocaleString("en")} flipped`;
  try {
    return notice("warning", `${change}, it was not refused. `, await attempt(damaged, job));
  } catch (error) {
    if (!(error instanceof TrapdoorError)) throw error;
    return notice("good", h("b", {}, `${change}, it is refused. `), error.message);
  }
}
