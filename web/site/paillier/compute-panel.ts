/** Arithmetic on the ciphertexts, with the public key alone. */

import type { paillier } from "trapdoor-wasm";
import type { CipherPanels } from "../family/cipher-panels.js";
import { hint, notice, panel, row } from "../ui/blocks.js";
import { bytesOf, toBase64 } from "../ui/bytes.js";
import type { CodeLines } from "../ui/code.js";
import type { Child } from "../ui/dom.js";
import { type Field, textField } from "../ui/fields.js";
import { formatCount, formatTime } from "../ui/format.js";
import { type Job, Task, timed } from "../ui/task.js";
import { decimalsOf } from "./cipher.js";
import { splitRecords } from "./records.js";

const MAX_OPERAND_DIGITS = 18;
const ABOUT =
  "A server's part. It has the public key alone, and adds up the ciphertexts without seeing a number.";

interface Operand {
  value: string;
  decimals: number;
}

export interface Workspace {
  publicKey(job: Job): Promise<paillier.PublicKey>;
  panels(): CipherPanels;
}

export class ComputePanel {
  readonly element: HTMLElement;
  readonly #workspace: Workspace;
  readonly #factor = textField("Multiply the sum by", "1");
  readonly #addend = textField("Then add", "0");
  #steps: [method: "multiply" | "add", operand: Operand][] = [];
  /** So that computing again starts from the same list, and not from the last result. */
  #last: { list: Blob; result: Blob } | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const task = new Task();
    const start = task.button("Compute", (job) => this.#compute(job), "primary");
    const fields = [this.#factor.element, this.#addend.element];
    this.element = panel("Compute", "step third", hint(ABOUT), fields, row(start), task.element);
  }

  get code(): CodeLines {
    const calls = this.#steps.map(
      ([method, { value, decimals }]) =>
        `\n  .${method}(${JSON.stringify(value)}, { decimals: ${decimals} })`,
    );
    const sum = "await publicKey.sum(ciphertexts)";
    return [`const result = ${calls.length > 0 ? `(${sum})` : sum}${calls.join("")};`];
  }

  async #compute(job: Job): Promise<Child> {
    const [factor, addend] = [await operand(this.#factor), await operand(this.#addend)];
    this.#steps = [];
    if (factor.value !== "1") this.#steps.push(["multiply", factor]);
    if (addend.value !== "0") this.#steps.push(["add", addend]);
    const panels = this.#workspace.panels();
    const { sealed } = panels;
    const list = this.#last && (await same(sealed, this.#last.result)) ? this.#last.list : sealed;
    const [publicKey, records] = [await this.#workspace.publicKey(job), await splitRecords(list)];
    const [result, time] = await timed(async () => {
      let total = await publicKey.sum(records, { signal: job.signal });
      for (const [method, { value, decimals }] of this.#steps)
        total = total[method](value, { decimals });
      return new Blob([await total.export()]);
    });
    const download = await panels.offer(result, "result.txt", true, job);
    this.#last = { list, result };
    panels.refresh();
    const done = `${formatCount(records.length, "ciphertext")} became one in ${formatTime(time)}.`;
    return [notice("good", `${done} It waits in step 4.`), download];
  }
}

function operand(field: Field): Promise<Operand> {
  return field.blame(() => {
    const value = field.value.trim();
    const decimals = decimalsOf(value, "This");
    if (value.replace(/\D/g, "").length <= MAX_OPERAND_DIGITS) return { value, decimals };
    throw new Error(`This takes up to ${MAX_OPERAND_DIGITS} digits.`);
  });
}

async function same(a: Blob, b: Blob): Promise<boolean> {
  return a.size === b.size && toBase64(await bytesOf(a)) === toBase64(await bytesOf(b));
}
