import { HybridPublicKey } from "../envelope/public-key.js";
import { call } from "../runtime/calls.js";
import { briefLimit, here } from "../runtime/engine.js";
import type { Bytes } from "../shared/bytes.js";

/** Encrypts. It is safe to publish. */
export class PublicKey extends HybridPublicKey {
  /** The modulus's length. */
  readonly bits: number;
  /** How many workers can share one decryption. */
  readonly parts: number;
  /** The length of a ciphertext's header. The body adds 16 bytes to each 64 KiB of message. */
  readonly headerBytes: number;

  constructor(encoding: Bytes) {
    const [bits = 0, parts = 0, headerBytes = 0] = here().call("elgamal_describe", encoding);
    super(encoding, {
      encapsulate: (count, label) => call("elgamal_encapsulate", encoding, count, label),
      brief: bits <= briefLimit(3072, 2048),
    });
    this.bits = bits;
    this.parts = parts;
    this.headerBytes = headerBytes;
    Object.freeze(this);
  }
}
