import {
  type BatchOptions,
  labelled,
  type MessageOptions,
  type StreamOptions,
} from "../envelope/options.js";
import { decrypt, decryptMany, decryptStream, type Receiver } from "../envelope/receiver.js";
import { call } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { encodingOf, PrivateKeyBase, withKey } from "../shared/key.js";
import { readOptions } from "../shared/options.js";
import {
  type ElementOptions,
  isQuick,
  PublicKey,
  readElementOptions,
  runOnCopy,
} from "./public-key.js";

/** Decrypts what its public key encrypted. */
export class PrivateKey extends PrivateKeyBase<PublicKey> {
  constructor(encoding: Bytes) {
    super(encoding, new PublicKey(here().call("cramer_shoup_public_half", encoding)));
    Object.freeze(this);
  }

  /** Decrypts one message. It needs the label that encryption was given. */
  async decrypt(ciphertext: Data, options?: MessageOptions): Promise<Bytes> {
    return decrypt(receiver(this), ciphertext, readOptions(options, labelled()));
  }

  /** Decrypts across the workers. As with `Promise.allSettled`, a bad item fails alone. */
  async decryptMany(
    ciphertexts: Iterable<Data>,
    options?: BatchOptions,
  ): Promise<PromiseSettledResult<Bytes>[]> {
    const settings = readOptions(options, labelled());
    return withKey(this, () => decryptMany(receiver(this), ciphertexts, settings));
  }

  /** For `pipeThrough`. The message is known to be whole only when the stream closes cleanly. */
  decryptStream(options?: StreamOptions): ReadableWritablePair<Bytes, Data> {
    return decryptStream(receiver(this), readOptions(options, labelled<{ done: number }>()));
  }

  /** The element that `encryptElement` was given. */
  async decryptElement(ciphertext: Data, options?: ElementOptions): Promise<Bytes> {
    const label = readElementOptions(options);
    return withKey(this, (encoding) =>
      runOnCopy(this.publicKey, ciphertext, "the ciphertext", (bytes) =>
        call("cramer_shoup_decrypt_element", encoding, bytes, label),
      ),
    );
  }
}

function receiver(key: PrivateKey): Receiver {
  const { headerBytes, group } = key.publicKey;
  const decapsulateCall: Receiver["decapsulateCall"] = (header, label) =>
    call("cramer_shoup_decapsulate", encodingOf(key), header, label);
  return {
    headerBytes,
    decapsulateCall,
    decapsulate: (header, label, signal) =>
      withKey(key, () => run(decapsulateCall(header, label), { signal, brief: isQuick(group) })),
  };
}
