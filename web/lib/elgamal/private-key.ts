import {
  type BatchOptions,
  labelled,
  type MessageOptions,
  type StreamOptions,
} from "../envelope/options.js";
import { decrypt, decryptMany, decryptStream, type Receiver } from "../envelope/receiver.js";
import { call } from "../runtime/calls.js";
import { here } from "../runtime/engine.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { encodingOf, PrivateKeyBase, withKey } from "../shared/key.js";
import { callback, readOptions } from "../shared/options.js";
import { PublicKey } from "./public-key.js";
import { type PartReport, splitDecapsulation } from "./split.js";

interface Observed {
  /** Called once for each thread that took a share of the decryption. */
  onPart?: ((report: PartReport) => void) | undefined;
}

export interface DecryptOptions extends MessageOptions, Observed {}
export interface DecryptStreamOptions extends StreamOptions, Observed {}

/** Decrypts what its public key encrypted. */
export class PrivateKey extends PrivateKeyBase<PublicKey> {
  constructor(encoding: Bytes) {
    super(encoding, new PublicKey(here().call("elgamal_public_half", encoding)));
    Object.freeze(this);
  }

  /** Decrypts one message, with its parts shared among the workers that are free. */
  async decrypt(ciphertext: Data, options?: DecryptOptions): Promise<Bytes> {
    const settings = readOptions(options, { ...labelled(), onPart: callback<PartReport> });
    return decrypt(receiver(this, settings), ciphertext, settings);
  }

  /** Decrypts across the workers. As with `Promise.allSettled`, a bad item fails alone. */
  async decryptMany(
    ciphertexts: Iterable<Data>,
    options?: BatchOptions,
  ): Promise<PromiseSettledResult<Bytes>[]> {
    return withKey(this, () =>
      decryptMany(receiver(this, {}), ciphertexts, readOptions(options, labelled())),
    );
  }

  /**
   * For `pipeThrough`. Every piece that comes out is authentic, but the message is known to be whole
   * only when the stream closes without an error.
   */
  decryptStream(options?: DecryptStreamOptions): ReadableWritablePair<Bytes, Data> {
    const settings = readOptions(options, {
      ...labelled<{ done: number }>(),
      onPart: callback<PartReport>,
    });
    return decryptStream(receiver(this, settings), settings);
  }
}

function receiver(key: PrivateKey, { onPart }: Observed): Receiver {
  return {
    headerBytes: key.publicKey.headerBytes,
    decapsulateCall: (header, label) => call("elgamal_decapsulate", encodingOf(key), header, label),
    decapsulate: (header, label, signal) =>
      withKey(key, (encoding) =>
        splitDecapsulation(encoding, key.publicKey, header, label, { signal, onPart }),
      ),
  };
}
