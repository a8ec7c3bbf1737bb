/** Runs a panel's work: shows progress with a way to cancel, and then the result or the error. */

import { button, hint, notice } from "./blocks.js";
import { type Child, fill, h } from "./dom.js";
import { type Field, FieldError, messageOf } from "./fields.js";

/** Quick work would only make the bar flicker. */
const PATIENCE_MILLISECONDS = 150;

export interface Job {
  /** Work checks this after its last await, before it changes anything outside its result. */
  signal: AbortSignal;
  /** Without a fraction, the bar shows only that work goes on. */
  report(text: string, fraction?: number): void;
}

export type Work = (job: Job) => Promise<Child>;

export class Task {
  readonly element: HTMLElement;
  readonly #bar = h("progress", { ariaLabel: "Progress" });
  readonly #text = hint();
  readonly #working: HTMLElement;
  readonly #result = h("div", { className: "stack", role: "status" });
  #current: AbortController | undefined;
  #blamed: Field | undefined;

  constructor(cancelLabel = "Cancel") {
    const cancel = button(cancelLabel, () => this.show(hint("Stopped.")), "small");
    this.#working = h("div", { className: "working", hidden: true }, this.#bar, cancel, this.#text);
    this.element = h("div", { className: "task" }, this.#working, this.#result);
  }

  button(label: string, work: Work, look = ""): HTMLButtonElement {
    return button(label, () => this.run(work), look);
  }

  /** Cancels the work under way, and shows this instead. */
  show(...content: Child[]): void {
    this.#current?.abort();
    this.#blamed?.showError("");
    this.#working.hidden = true;
    this.element.ariaBusy = null;
    fill(this.#result, content);
  }

  /** Replaces the work under way. Never rejects. */
  async run(work: Work): Promise<void> {
    this.show();
    this.#current = new AbortController();
    const { signal } = this.#current;
    const report: Job["report"] = (text, fraction) => {
      if (signal.aborted) return;
      this.#text.textContent = text;
      if (Number.isFinite(fraction)) this.#bar.value = Number(fraction);
      else this.#bar.removeAttribute("value");
    };
    report("Working…");
    this.element.ariaBusy = "true";
    setTimeout(() => {
      if (!signal.aborted) this.#working.hidden = false;
    }, PATIENCE_MILLISECONDS);
    try {
      const content = await work({ signal, report });
      if (!signal.aborted) this.show(content);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (error instanceof FieldError) {
      this.show();
      this.#blamed = error.field;
      error.field.showError(error.message);
    } else this.show(notice("bad", messageOf(error)));
  }
}

/** The options that make a long library call report to a job, and stop with it. */
export function following(
  { signal, report }: Job,
  text: string,
): { signal: AbortSignal; onProgress(progress: { done: number; total: number }): void } {
  report(text);
  return { signal, onProgress: ({ done, total }) => report(text, done / total) };
}

/** A step's result, and how many milliseconds it took. */
export async function timed<T>(step: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await step(), performance.now() - start];
}
