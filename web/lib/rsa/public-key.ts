import { NO_LABEL } from "../envelope/options.js";
import * as hybrid from "../envelope/sender.js";
import { type Call, call, unwrap } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { type Bytes, copier, type Data, viewData } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { collectOutcomes } from "../shared/collect.js";
import { encodingOf, PublicKeyBase } from "../shared/key.js";
import { joinList, splitList } from "../shared/list.js";
import { invalid, type Reader, readList, readOptions } from "../shared/options.js";
import { exportKey, type PublicExportOptions, type PublicJwk, takeText } from "./formats.js";
import {
  type Cipher,
  type CipherOptions,
  cipherOf,
  cipherReaders,
  refuse,
  type SignatureOptions,
  type StreamOptions,
  signatureReaders,
  signatureScheme,
  streamReaders,
} from "./options.js";

/** Hashing this much takes about a millisecond. */
export const BRIEF_BYTES = 1 << 17;

export function readSigned(data: Data): Bytes {
  return viewData(data, "the data", hybrid.MAX_MESSAGE_BYTES).slice();
}

/** Encrypts and verifies. It is safe to publish. */
export class PublicKey extends PublicKeyBase {
  /** The modulus's length. */
  readonly bits: number;
  /** The length of a `"kem"` ciphertext's header. The body adds 16 bytes to each 64 KiB of message. */
  readonly headerBytes: number;
  readonly #isRabin: boolean;
  readonly #inBatch: boolean;
  readonly #paddedPerCall: number;
  readonly #sender: hybrid.Sender;

  constructor(encoding: Bytes, inBatch = false) {
    super(encoding);
    const [bits = 0, headerBytes = 0, isRabin, hasLongExponent] = here().call(
      "rsa_describe_public",
      encoding,
    );
    this.bits = bits;
    this.headerBytes = headerBytes;
    this.#isRabin = isRabin === 1;
    this.#inBatch = inBatch;
    this.#paddedPerCall = hasLongExponent ? 2 : 48;
    this.#sender = {
      encapsulate: (count, label) => call("rsa_encapsulate", encoding, count, label),
      brief: bits <= 2048 || !hasLongExponent,
      perCall: hasLongExponent ? 2 : 16,
    };
    Object.freeze(this);
  }

  /** Encrypts one message. Only `"kem"` and `"react"` take one that is longer than the modulus. */
  async encrypt(message: Data, options?: CipherOptions): Promise<Bytes> {
    const cipher = this.#cipher(options);
    if (cipher.padding === "kem") return hybrid.encrypt(this.#sender, message, cipher);
    const { signal, onProgress } = cipher;
    const bytes = this.#messageReader(cipher)(message, "the message");
    const brief = this.#sender.brief && bytes.length <= BRIEF_BYTES;
    const list = await cancellable(signal, () =>
      run(this.#encryptCall(cipher, [bytes]), { signal, brief }),
    );
    onProgress?.({ done: bytes.length, total: bytes.length });
    return splitList(list)[0] as Bytes;
  }

  /** Encrypts each message on its own, across the workers. */
  async encryptMany(messages: Iterable<Data>, options?: CipherOptions): Promise<Bytes[]> {
    const cipher = this.#cipher(options);
    if (cipher.padding === "kem") return hybrid.encryptMany(this.#sender, messages, cipher);
    const { signal, onProgress } = cipher;
    const items = readList(messages, "messages", this.#messageReader(cipher));
    // REACT's messages can be long.
    const size = cipher.padding === "react" ? 2 : this.#paddedPerCall;
    const callFor = (first: number, end: number): Call<"rsa_encrypt"> =>
      this.#encryptCall(cipher, items.slice(first, end));
    await collectOutcomes(
      items.length,
      { run: size, callFor, signal, onProgress },
      (outcome, first) => {
        for (const [offset, ciphertext] of splitList(unwrap(outcome)).entries())
          items[first + offset] = ciphertext;
      },
    );
    return items;
  }

  /** For `pipeThrough`. The output has the format of padding `"kem"`, at any length. */
  encryptStream(options?: StreamOptions): ReadableWritablePair<Bytes, Data> {
    return hybrid.encryptStream(this.#sender, readOptions(options, streamReaders()));
  }

  /** Whether `signature` signs `data`. Bytes that are no signature at all give false. */
  async verify(
    data: Data,
    signature: Exclude<Data, string>,
    options?: SignatureOptions,
  ): Promise<boolean> {
    const settings = readOptions(options, signatureReaders());
    if (typeof signature === "string")
      throw invalid("the signature", "bytes (decode base64 or hex first)", signature);
    // One byte too many is enough to be refused.
    const claimed = viewData(signature, "the signature").slice(0, this.bits / 8 + 2);
    const [scheme, bytes] = [signatureScheme(settings), readSigned(data)];
    const job = call("rsa_verify", encodingOf(this), scheme, settings.saltLength, bytes, claimed);
    return run(job, { brief: this.#sender.brief && bytes.length <= BRIEF_BYTES });
  }

  /** The key as SPKI or PKCS#1, or as a JSON Web Key. A Rabin key has a format of its own. */
  override export(format?: "pem", options?: PublicExportOptions): Promise<string>;
  override export(format: "der", options?: PublicExportOptions): Promise<Bytes>;
  override export(format: "jwk"): Promise<PublicJwk>;
  override async export(format: unknown = "pem", options?: unknown): Promise<unknown> {
    return exportKey(encodingOf(this), false, format, options);
  }

  /** `JSON.stringify` writes a public key as its PEM text. */
  override toJSON(): string {
    return takeText(here().call("rsa_export", encodingOf(this), false, true, false, NO_LABEL));
  }

  #cipher(options: unknown): Cipher {
    const cipher = cipherOf(readOptions(options, cipherReaders()), this.#isRabin);
    if (this.#inBatch && cipher.padding === "pkcs1")
      refuse('A batch key does not take padding "pkcs1".');
    return cipher;
  }

  #messageReader({ scheme }: Cipher): Reader<Bytes> {
    const most = here().call("rsa_capacity", encodingOf(this), scheme);
    const remedy = this.#isRabin
      ? " For more, use a key of another variant in the hybrid mode."
      : ' For more, use the hybrid mode: { padding: "kem" }.';
    const copy = copier();
    return (value, name) => copy(viewData(value, name, most, remedy));
  }

  #encryptCall({ scheme, label }: Cipher, messages: Bytes[]): Call<"rsa_encrypt"> {
    return call("rsa_encrypt", encodingOf(this), scheme, label, joinList(messages));
  }
}
