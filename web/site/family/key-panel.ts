/** Choose a variant; generate, paste, upload or download keys. */

import { engine } from "trapdoor-wasm";
import { sampleKey } from "../../sample-keys/index.js";
import {
  button,
  columns,
  disclosure,
  facts,
  hint,
  mono,
  notice,
  panel,
  row,
  stack,
} from "../ui/blocks.js";
import { bytesOf, downloadButton } from "../ui/bytes.js";
import { type Child, fill } from "../ui/dom.js";
import { areaField, FileField, optionsOf, selectField } from "../ui/fields.js";
import { formatCount, formatTime } from "../ui/format.js";
import { type Job, Task, timed } from "../ui/task.js";
import type { AnyPrivateKey, KeyFamily, Keys, SearchOptions } from "./key-family.js";

const MAX_KEY_BYTES = 1e6;
export const SAMPLE_WARNING =
  "This sample key is public, private half included. It protects nothing.";

export class KeyPanel<Private extends AnyPrivateKey> {
  readonly element: HTMLElement;
  onChange: (keys: Keys<Private>) => void = () => {};
  /** Takes up a key of the variant that is now chosen. */
  readonly suggest: () => Promise<void>;
  readonly #family: KeyFamily<Private>;
  readonly #task = new Task();
  readonly #summary = stack();
  readonly #details = stack();
  /** Every key of this visit stays on offer, so that trying a variant loses none. */
  readonly #held: Keys<Private>[] = [];
  readonly #inUse = selectField("Key in use", []);
  #settled: Promise<void>;

  constructor(family: KeyFamily<Private>, title = "Key", look = "step") {
    this.#family = family;
    const start = (work: (job: Job) => Promise<Child>) => (): Promise<void> => {
      this.#settled = this.#task.run(work);
      return this.#settled;
    };
    const pasted = areaField("Paste a public or private key");
    const upload = new FileField("Or upload a key file", MAX_KEY_BYTES);
    const loadFile = start((job) =>
      upload.blame(async () => {
        try {
          return await this.#load(await bytesOf(upload.file), job);
        } finally {
          // Choosing the same file again, say with a passphrase, must count as a change.
          upload.value = "";
        }
      }),
    );
    const loadText = start((job) => pasted.blame(() => this.#load(pasted.value, job)));
    this.suggest = start((job) => this.#suggest(job));
    upload.onChoose(loadFile);
    for (const { control } of family.choices) control.addEventListener("change", this.suggest);
    this.#inUse.control.onchange = () => this.#show();

    const generate = start((job) => this.#generate(job));
    const controls = stack(
      row(
        family.choices.map((field) => field.element),
        button("Generate a new key", generate, "beside"),
      ),
      this.#task.element,
      disclosure(
        "Use your own key",
        family.importFields?.map((field) => field.element),
        pasted.element,
        row(button("Load the pasted key", loadText)),
        upload.element,
      ),
    );
    this.element = panel(title, look, columns(controls, this.#summary));
    this.#settled = this.suggest();
  }

  /** The keys in use, once any that are being made or loaded have arrived. */
  async keys({ signal, report }: Job): Promise<Keys<Private>> {
    report("Waiting for the key…");
    for (let awaited: unknown; awaited !== this.#settled; await awaited) awaited = this.#settled;
    signal.throwIfAborted();
    report("Working…");
    const keys = this.#held[Number(this.#inUse.value)];
    if (!keys) throw new Error("There is no key yet. Generate or load one first.");
    return keys;
  }

  /** A sample key where the variant has one, so that nobody waits for primes. */
  async #suggest(job: Job): Promise<Child> {
    const options = this.#family.options();
    // Starting the library and its workers is no part of any time that the page shows.
    await engine();
    const name = this.#family.sample?.(options);
    const pem = name && (await sampleKey(name).catch(() => undefined));
    if (!pem) return this.#generate(job);
    const privateKey = await this.#family.importPrivateKey(pem);
    this.#use({ origin: "Sample", privateKey, publicKey: privateKey.publicKey, options }, job);
    return undefined;
  }

  async #generate(job: Job): Promise<Child> {
    const options = this.#family.options();
    const [{ privateKey }, time] = await timed(() =>
      this.#family.generate(options, searching(job)),
    );
    this.#use({ origin: "Generated", privateKey, publicKey: privateKey.publicKey, options }, job);
    return hint(`Generated in ${formatTime(time)}. Download it to keep it beyond this visit.`);
  }

  async #load(input: string | Uint8Array, job: Job): Promise<Child> {
    const text = typeof input === "string" ? input : new TextDecoder().decode(input);
    if (!text.trim()) throw new Error("This is empty. A key's text begins with -----BEGIN.");
    const family = this.#family;
    const keys = await family.importPrivateKey(input).then(
      (privateKey) => ({ privateKey, publicKey: privateKey.publicKey }),
      async (asPrivate) => ({
        publicKey: await family.importPublicKey(input).catch((asPublic) => {
          const isPublic = asPublic.code === "WEAK_KEY" || /PUBLIC KEY|CERTIFICATE/.test(text);
          throw isPublic ? asPublic : asPrivate;
        }),
      }),
    );
    this.#use({ origin: "Loaded", ...keys }, job);
    return hint(`Loaded a ${"privateKey" in keys ? "private" : "public"} key.`);
  }

  #use(keys: Keys<Private>, { signal }: Job): void {
    // The first key is kept even if its job was replaced, so that cancelling the next leaves one.
    if (this.#held.length > 0) signal.throwIfAborted();
    const name = ({ origin, privateKey, publicKey }: Keys<Private>): string =>
      `${origin} ${privateKey ? "key pair" : "public key"} ${publicKey.fingerprint.slice(0, 8)}`;
    const known = this.#held.findIndex((other) => name(other) === name(keys));
    const index = known < 0 ? this.#held.length : known;
    this.#held[index] = keys;
    fill(this.#inUse.control, optionsOf(this.#held.map((each, at) => [String(at), name(each)])));
    this.#inUse.value = String(index);
    if (!this.#summary.hasChildNodes()) fill(this.#summary, this.#inUse.element, this.#details);
    this.#show();
  }

  #show(): void {
    const keys = this.#held[Number(this.#inUse.value)] as Keys<Private>;
    const { publicKey, privateKey } = keys;
    const isSample = this.#held.some(
      (held) => held.origin === "Sample" && held.publicKey.fingerprint === publicKey.fingerprint,
    );
    const tag = isSample ? "sample" : publicKey.fingerprint.slice(0, 8);
    const stem = `${this.#family.name}-${tag}`;
    fill(
      this.#details,
      isSample && notice("warning", SAMPLE_WARNING),
      facts({
        ...this.#family.describe(publicKey, privateKey),
        Fingerprint: mono(publicKey.fingerprint),
      }),
      row(
        downloadButton("Download the public key", `${stem}.public.pem`, () => publicKey.export()),
        privateKey &&
          downloadButton("Download the private key", `${stem}.private.pem`, () =>
            privateKey.export(),
          ),
      ),
    );
    this.onChange(keys);
  }
}

export function privateHalf<Private extends AnyPrivateKey>(
  { privateKey }: Keys<Private>,
  whose = "the",
): Private {
  if (privateKey) return privateKey;
  throw new Error(`Only a public key is loaded. This needs ${whose} private key: load that first.`);
}

/** Reports a prime search, whose length is a matter of chance. */
export function searching({ signal, report }: Job): SearchOptions {
  return {
    signal,
    onProgress({ done, total, trials, remainingMilliseconds: remaining }) {
      const estimate = remaining ? ` On average ${formatTime(remaining)} to go.` : "";
      report(`Found ${done} of ${total} primes in ${formatCount(trials, "trial")}.${estimate}`);
    },
  };
}
