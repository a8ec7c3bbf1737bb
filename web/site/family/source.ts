/** An input that is either typed or a file. */

import { stack } from "../ui/blocks.js";
import { h, uniqueId } from "../ui/dom.js";
import type { Field, FileField } from "../ui/fields.js";

export class Source {
  readonly element: HTMLElement;
  readonly #text: Field;
  readonly #upload: FileField;
  readonly #radios: [HTMLInputElement, HTMLInputElement];

  constructor(name: string, text: Field, upload: FileField) {
    this.#text = text;
    this.#upload = upload;
    const radio = { type: "radio", name: uniqueId(), onchange: () => this.#update() };
    this.#radios = [h("input", { ...radio, checked: true }), h("input", radio)];
    const choice = h(
      "div",
      { className: "switch", role: "radiogroup", ariaLabel: name },
      this.#radios.map((input, index) => h("label", {}, input, index ? "File" : "Text")),
    );
    this.element = stack(choice, text.element, upload.element);
    this.#update();
  }

  /** The field that is showing. */
  get field(): Field {
    return this.#radios[1].checked ? this.#upload : this.#text;
  }

  get value(): string | File {
    return this.field === this.#upload ? this.#upload.file : this.#text.value;
  }

  set value(value: string | File) {
    if (typeof value === "string") this.#text.value = value;
    else this.#upload.file = value;
    this.#radios[typeof value === "string" ? 0 : 1].checked = true;
    this.#update();
  }

  #update(): void {
    for (const field of [this.#text, this.#upload]) field.element.hidden = field !== this.field;
  }
}
