import type { Bytes, Data } from "../shared/bytes.js";
import { PublicKeyBase } from "../shared/key.js";
import { readOptions } from "../shared/options.js";
import { type BatchOptions, labelled, type MessageOptions, type StreamOptions } from "./options.js";
import { encrypt, encryptMany, encryptStream, type Sender } from "./sender.js";

/** A public key that encrypts messages of any length. */
export abstract class HybridPublicKey extends PublicKeyBase {
  readonly #sender: Sender;

  constructor(encoding: Bytes, sender: Sender) {
    super(encoding);
    this.#sender = sender;
  }

  /** Encrypts up to 1 GiB. The result differs every time. */
  async encrypt(message: Data, options?: MessageOptions): Promise<Bytes> {
    return encrypt(this.#sender, message, readOptions(options, labelled()));
  }

  /** Encrypts each message on its own, across the workers. */
  async encryptMany(messages: Iterable<Data>, options?: BatchOptions): Promise<Bytes[]> {
    return encryptMany(this.#sender, messages, readOptions(options, labelled()));
  }

  /** For `pipeThrough`. The output has the format of {@link encrypt}, at any length. */
  encryptStream(options?: StreamOptions): ReadableWritablePair<Bytes, Data> {
    return encryptStream(this.#sender, readOptions(options, labelled<{ done: number }>()));
  }
}
