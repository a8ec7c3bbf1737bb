/** Encrypt and decrypt text or a file, under whatever scheme a page supplies. */

import { hint, notice, panel, row } from "../ui/blocks.js";
import { bytesOf, downloadButton, fromBase64, toBase64 } from "../ui/bytes.js";
import { type CodeLines, CodePanel } from "../ui/code.js";
import { type Child, h } from "../ui/dom.js";
import { areaField, type Field, FileField, textField } from "../ui/fields.js";
import { formatBytes, formatTime } from "../ui/format.js";
import { type Job, Task, timed, type Work } from "../ui/task.js";
import { AnatomyPanel, type Part } from "./anatomy.js";
import { Source } from "./source.js";

/** With room for what encryption adds to the largest file. */
const MAX_FILE_BYTES: [number, number] = [1e9, 1.01e9];
/** Anything longer is offered as a file only: text boxes get slow. */
const MAX_SHOWN_BYTES = 100_000;
const EXTENSION = ".tdor";

/** A scheme, with its keys and settings as they stood when the visitor pressed a button. */
export interface Cipher {
  encrypt(message: Blob, job: Job): Promise<Blob>;
  decrypt(ciphertext: Blob, job: Job): Promise<{ message: Blob; remark?: Child }>;
  parts(ciphertext: Blob, messageBytes: number): Part[] | Promise<Part[]>;
  /** How much a message is, where its bytes are not what matters. */
  measure?(message: Blob): Promise<string>;
  /** A program that does the same to this text, or with none to a file. */
  code(text: string | undefined): CodeLines;
}

/** What the sender chooses, and the receiver must repeat. */
interface Agreed {
  label: string | undefined;
  setting: string | undefined;
}

export interface CipherPage {
  cipher(agreed: Agreed, job: Job): Promise<Cipher>;
  /** A further choice, such as a padding: the sender's field and, if it must agree, the receiver's. */
  setting?: [Field, Field] | [Field];
  verbs?: [encrypt: string, decrypt: string];
  /** The text field, for a scheme whose messages are not any text. Such a scheme has no label. */
  message?: Field;
  /** A step between encrypting and decrypting. */
  between?: HTMLElement;
  /** A panel to put beside the ciphertext's parts, and any to follow it. */
  aside: Child;
  maxFileBytes?: [message: number, ciphertext: number];
}

export class CipherPanels {
  readonly elements: Child;
  readonly #page: CipherPage;
  readonly #message: Source;
  readonly #ciphertext: Source;
  readonly #label = textField("Label (optional)", "", "Public context, such as a form's name.");
  readonly #expectedLabel = textField("Label", "", "The one that the sender used.");
  readonly #sending: Field[];
  readonly #receiving: Field[];
  readonly #encrypting = new Task();
  readonly #decrypting = new Task();
  readonly #anatomy = new AnatomyPanel();
  readonly #code = new CodePanel();

  constructor(page: CipherPage) {
    const { verbs = ["Encrypt", "Decrypt"], maxFileBytes = MAX_FILE_BYTES } = page;
    this.#page = page;
    this.#message = new Source(
      "Kind of message",
      page.message ?? areaField("Message", "Meet me by the old oak at noon."),
      new FileField("File to encrypt", maxFileBytes[0]),
    );
    this.#ciphertext = new Source(
      "Kind of ciphertext",
      areaField("Ciphertext, in base64"),
      new FileField("File to decrypt", maxFileBytes[1]),
    );
    const step = (verb: string, source: Source, fields: Field[], task: Task, work: Work) =>
      panel(
        verb,
        page.between ? "step third" : "step half",
        source.element,
        row(fields.map((field) => field.element)),
        row(task.button(verb, (job) => source.field.blame(() => work(job)), "primary")),
        task.element,
      );
    this.#sending = [this.#label, ...(page.setting?.slice(0, 1) ?? [])];
    this.#receiving = [this.#expectedLabel, ...(page.setting?.slice(1) ?? [])];
    for (const label of [this.#label, this.#expectedLabel]) label.element.hidden = !!page.message;
    this.elements = [
      step(verbs[0], this.#message, this.#sending, this.#encrypting, (job) => this.#encrypt(job)),
      page.between,
      step(verbs[1], this.#ciphertext, this.#receiving, this.#decrypting, (job) =>
        this.#decrypt(job),
      ),
      this.#anatomy.element,
      page.aside,
      this.#code.element,
    ];
  }

  /** Brings the code up to date with a new key. What the visitor has made stays. */
  refresh(): void {
    void new Task().run(async (job) => {
      this.#showCode(await this.#cipher(valuesOf(this.#sending), job));
      return undefined;
    });
  }

  #cipher([label, setting]: string[], job: Job): Promise<Cipher> {
    return this.#page.cipher({ label: label || undefined, setting }, job);
  }

  #showCode(cipher: Cipher): void {
    const { field } = this.#message;
    this.#code.show(cipher.code(field instanceof FileField ? undefined : field.value));
  }

  /** The ciphertext that waits to be decrypted. */
  get sealed(): Blob {
    const input = this.#ciphertext.value;
    if (input === "") throw new Error("Encrypt something first, or paste a ciphertext.");
    return typeof input === "string" ? new Blob([fromBase64(input)]) : input;
  }

  /** Puts a ciphertext up for decrypting, as text or else as this file. Returns its download button. */
  async offer(sealed: Blob, name: string, asText: boolean, { signal }: Job): Promise<Child> {
    const shown = asText && sealed.size <= MAX_SHOWN_BYTES;
    const file = new File([sealed], name + EXTENSION);
    const output = shown ? toBase64(await bytesOf(sealed)) : file;
    signal.throwIfAborted();
    this.#ciphertext.value = output;
    this.#decrypting.show();
    return row(downloadButton("Download the ciphertext", file.name, () => file));
  }

  async #encrypt(job: Job): Promise<Child> {
    const [input, settings] = [this.#message.value, valuesOf(this.#sending)];
    const cipher = await this.#cipher(settings, job);
    const message = new Blob([input]);
    const isText = typeof input === "string";
    const [sealed, time] = await timed(() => cipher.encrypt(message, job));
    const parts = await cipher.parts(sealed, message.size);
    const download = await this.offer(sealed, isText ? "message.txt" : input.name, isText, job);

    for (const [index, field] of this.#receiving.entries()) field.value = String(settings[index]);
    this.#showCode(cipher);
    this.#anatomy.show(sealed, parts, async (damaged, job) => {
      const { message } = await cipher.decrypt(damaged, job);
      return `${formatBytes(message.size)} came out.`;
    });
    const sizes = `${await measure(cipher, message)} into ${formatBytes(sealed.size)}`;
    return [notice("good", `Encrypted ${sizes} in ${formatTime(time)}.`), download];
  }

  async #decrypt(job: Job): Promise<Child> {
    const { sealed } = this;
    const cipher = await this.#cipher(valuesOf(this.#receiving), job);
    const [{ message, remark }, time] = await timed(() => cipher.decrypt(sealed, job));
    const name = sealed instanceof File ? decryptedName(sealed.name) : "message.txt";
    return [
      notice(
        "good",
        `Decrypted ${await measure(cipher, message)} in ${formatTime(time)}. `,
        remark,
      ),
      await preview(message),
      row(downloadButton("Download the message", name, () => message)),
    ];
  }
}

async function measure(cipher: Cipher, message: Blob): Promise<string> {
  return cipher.measure?.(message) ?? formatBytes(message.size);
}

function valuesOf(fields: Field[]): string[] {
  return fields.map((field) => field.value);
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
