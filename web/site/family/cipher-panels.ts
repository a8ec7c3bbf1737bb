/** Encrypt and decrypt text or a file, under whatever scheme a page supplies. */

import { hint, notice, panel, row } from "../ui/blocks.js";
import { bytesOf, downloadButton, fromBase64, toBase64 } from "../ui/bytes.js";
import { CodePanel } from "../ui/code.js";
import { type Child, h } from "../ui/dom.js";
import { areaField, type Field, FileField, textField } from "../ui/fields.js";
import { formatBytes, formatTime } from "../ui/format.js";
import { type Job, Task, timed, type Work } from "../ui/task.js";
import { AnatomyPanel, type Part } from "./anatomy.js";
import { Source } from "./source.js";

const MAX_FILE_BYTES = 1e9;
/** Anything longer is offered as a file only: text boxes get slow. */
const MAX_SHOWN_BYTES = 100_000;
const EXTENSION = ".tdor";

/** A scheme, with its keys and settings as they stood when the visitor pressed a button. */
export interface Cipher {
  encrypt(message: Blob, job: Job): Promise<Blob>;
  decrypt(ciphertext: Blob, job: Job): Promise<{ message: Blob; remark?: Child }>;
  parts(ciphertextBytes: number, messageBytes: number): Part[];
  /** A program that does the same to this text, or with none to a file. */
  code(text: string | undefined): (string | false | undefined)[];
}

export interface CipherPage {
  cipher(label: string | undefined, job: Job): Promise<Cipher>;
  /** Further settings, shown with the message and with the ciphertext. */
  encryptFields?: Field[];
  decryptFields?: Field[];
  verbs?: [encrypt: string, decrypt: string];
  /** A panel to put beside the ciphertext's parts. */
  aside?: HTMLElement;
  maxFileBytes?: number;
}

export class CipherPanels {
  readonly elements: Child;
  readonly #page: CipherPage;
  readonly #message: Source;
  readonly #ciphertext: Source;
  readonly #label = textField("Label (optional)", "", "Public context, such as a form's name.");
  readonly #expectedLabel = textField("Label", "", "It must be the one that the sender used.");
  readonly #encrypting = new Task();
  readonly #decrypting = new Task();
  readonly #anatomy: AnatomyPanel;
  readonly #code = new CodePanel();

  constructor(page: CipherPage) {
    const { verbs = ["Encrypt", "Decrypt"], maxFileBytes = MAX_FILE_BYTES } = page;
    this.#page = page;
    this.#anatomy = new AnatomyPanel(page.aside ? "half" : "");
    this.#message = new Source(
      "Kind of message",
      areaField("Message", "Meet me by the old oak at noon."),
      new FileField("File to encrypt", maxFileBytes),
    );
    this.#ciphertext = new Source(
      "Kind of ciphertext",
      areaField("Ciphertext, in base64"),
      // Room for what encryption adds to the largest file.
      new FileField("File to decrypt", maxFileBytes * 1.01),
    );
    const step = (verb: string, source: Source, fields: Field[], task: Task, work: Work) =>
      panel(
        verb,
        "step half",
        source.element,
        row(fields.map((field) => field.element)),
        row(task.button(verb, (job) => source.field.blame(() => work(job)), "primary")),
        task.element,
      );
    const sending = [...(page.encryptFields ?? []), this.#label];
    const receiving = [...(page.decryptFields ?? []), this.#expectedLabel];
    this.elements = [
      step(verbs[0], this.#message, sending, this.#encrypting, (job) => this.#encrypt(job)),
      step(verbs[1], this.#ciphertext, receiving, this.#decrypting, (job) => this.#decrypt(job)),
      this.#anatomy.element,
      page.aside,
      this.#code.element,
    ];
  }

  /** Brings the code up to date with a new key. What the visitor has made stays. */
  refresh(): void {
    void new Task().run(async (job) => {
      this.#showCode(await this.#page.cipher(this.#label.value || undefined, job));
      return undefined;
    });
  }

  #showCode(cipher: Cipher): void {
    const { field } = this.#message;
    this.#code.show(cipher.code(field instanceof FileField ? undefined : field.value));
  }

  async #encrypt(job: Job): Promise<Child> {
    const [input, label] = [this.#message.value, this.#label.value];
    const cipher = await this.#page.cipher(label || undefined, job);
    const message = new Blob([input]);
    const [sealed, time] = await timed(() => cipher.encrypt(message, job));
    const name = (typeof input === "string" ? "message.txt" : input.name) + EXTENSION;
    const shown = typeof input === "string" && sealed.size <= MAX_SHOWN_BYTES;
    const output = shown ? toBase64(await bytesOf(sealed)) : new File([sealed], name);
    job.signal.throwIfAborted();

    this.#ciphertext.value = output;
    this.#expectedLabel.value = label;
    this.#decrypting.show();
    this.#showCode(cipher);
    this.#anatomy.show(sealed, cipher.parts(sealed.size, message.size), async (damaged, job) => {
      const { message } = await cipher.decrypt(damaged, job);
      return `${formatBytes(message.size)} came out.`;
    });
    const sizes = `${formatBytes(message.size)} into ${formatBytes(sealed.size)}`;
    return [
      notice("good", `Encrypted ${sizes} in ${formatTime(time)}.`),
      row(downloadButton("Download the ciphertext", name, () => sealed)),
    ];
  }

  async #decrypt(job: Job): Promise<Child> {
    const input = this.#ciphertext.value;
    if (input === "") throw new Error("Encrypt something first, or paste a ciphertext here.");
    const sealed = typeof input === "string" ? new Blob([fromBase64(input)]) : input;
    const cipher = await this.#page.cipher(this.#expectedLabel.value || undefined, job);
    const [{ message, remark }, time] = await timed(() => cipher.decrypt(sealed, job));
    const name = typeof input === "string" ? "message.txt" : decryptedName(input.name);
    return [
      notice("good", `Decrypted ${formatBytes(message.size)} in ${formatTime(time)}. `, remark),
      await preview(message),
      row(downloadButton("Download the message", name, () => message)),
    ];
  }
}

function decryptedName(name: string): string {
  return name.endsWith(EXTENSION) ? name.slice(0, -EXTENSION.length) : `decrypted-${name}`;
}

async function preview(message: Blob): Promise<Child> {
  if (message.size === 0 || message.size > MAX_SHOWN_BYTES) return undefined;
  const bytes = await bytesOf(message);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return h("pre", { className: "plain", tabIndex: 0 }, text);
  } catch {
    return hint("It is not text.");
  }
}
