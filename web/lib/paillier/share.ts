import { call } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import type { Bytes } from "../shared/bytes.js";
import { PrivateKeyBase, publicHalf, withKey } from "../shared/key.js";
import { type CiphertextInput, readCiphertext } from "./input.js";
import { keySpace, PublicKey } from "./public-key.js";

/** One trustee's share of a threshold key. */
export class Share extends PrivateKeyBase<PublicKey> {
  /** Counted from 1. */
  readonly trustee: number;

  constructor(encoding: Bytes, publicKey = new PublicKey(publicHalf(encoding))) {
    super(encoding, publicKey);
    this.trustee = trusteeOf(encoding);
    Object.freeze(this);
  }

  /** This trustee's part of the decryption, with a proof that it is right. Enough parts reveal the value. */
  decrypt(ciphertext: CiphertextInput): Promise<Bytes> {
    return withKey(this, async (share) => {
      const { product } = readCiphertext(keySpace(this.publicKey), ciphertext);
      return run(call("threshold_part", share, await product.released(), new Uint8Array()));
    });
  }
}

export function trusteeOf(share: Bytes): number {
  return here().call("key_field", share, 1)[0] as number;
}
