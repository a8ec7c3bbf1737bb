/** Labelled inputs, each with a place for its own error. */

import { hint } from "./blocks.js";
import { type Child, h, uniqueId } from "./dom.js";
import { formatBytes } from "./format.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export class Field<C extends Control = Control> {
  readonly element: HTMLElement;
  readonly control: C;
  readonly #error = h("p", { className: "error", role: "alert", id: uniqueId() });

  constructor(label: string, control: C, help?: string) {
    this.control = control;
    control.id = uniqueId();
    const note = help && Object.assign(hint(help), { id: uniqueId() });
    control.setAttribute("aria-describedby", `${this.#error.id} ${note ? note.id : ""}`.trim());
    control.addEventListener("input", () => this.showError(""));
    const name = h("label", { htmlFor: control.id }, label);
    this.element = h("div", { className: "field" }, name, control, this.#error, note);
  }

  get value(): string {
    return this.control.value;
  }

  set value(value: string) {
    this.control.value = value;
    this.showError("");
  }

  showError(message: string): void {
    this.#error.textContent = message;
    this.control.ariaInvalid = message ? "true" : null;
  }

  /** Runs a step whose failure is this field's fault, and is shown beside it. */
  async blame<T>(step: () => T | Promise<T>): Promise<T> {
    try {
      return await step();
    } catch (error) {
      throw error instanceof FieldError ? error : new FieldError(this, messageOf(error));
    }
  }
}

export class FieldError extends Error {
  readonly field: Field;

  constructor(field: Field, message: string) {
    super(message);
    this.field = field;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Spell checkers can send what is typed to a server. */
const PRIVATE = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

export function textField(label: string, value = "", help?: string): Field<HTMLInputElement> {
  return new Field(label, h("input", { ...PRIVATE, type: "text", value }), help);
}

export function areaField(label: string, value = "", help?: string): Field<HTMLTextAreaElement> {
  return new Field(label, h("textarea", { ...PRIVATE, className: "mono", value }), help);
}

/** Pairs of a value and its name. */
export type Options = [value: string, name: string][];

export function optionsOf(options: Options): HTMLOptionElement[] {
  return options.map(([value, name]) => h("option", { value }, name));
}

export function selectField(
  label: string,
  options: Options,
  value?: string,
): Field<HTMLSelectElement> {
  const field = new Field(label, h("select", {}, optionsOf(options)));
  if (value !== undefined) field.value = value;
  return field;
}

/** A choice among counts of something. */
export function numberField(
  label: string,
  values: number[],
  value: number,
  noun: string,
): Field<HTMLSelectElement> {
  const name = (count: number): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const options: Options = values.map((count) => [String(count), name(count)]);
  return selectField(label, options, String(value));
}

export class FileField extends Field<HTMLInputElement> {
  readonly #maxBytes: number;

  constructor(label: string, maxBytes: number) {
    super(label, h("input", { type: "file" }), `Up to ${formatBytes(maxBytes)}.`);
    this.#maxBytes = maxBytes;
  }

  get file(): File {
    const file = this.control.files?.[0];
    if (!file) throw new FieldError(this, "Choose a file first.");
    if (file.size <= this.#maxBytes) return file;
    const limit = formatBytes(this.#maxBytes);
    throw new FieldError(this, `${file.name} is larger than the ${limit} that this page takes.`);
  }

  set file(file: File) {
    const transfer = new DataTransfer();
    transfer.items.add(file);
    this.control.files = transfer.files;
    this.showError("");
  }

  onChoose(listener: () => unknown): void {
    this.control.addEventListener("change", () => this.control.files?.length && listener());
  }
}

export function checkbox(
  label: Child,
  checked = false,
): { element: HTMLElement; control: HTMLInputElement } {
  const control = h("input", { type: "checkbox", checked });
  return { control, element: h("label", { className: "check" }, control, h("span", {}, label)) };
}
