/** Paillier's trapdoor permutation and its signatures. Signing decrypts, so these keys do nothing else. */

import { call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { bytesToBigint } from "../shared/bigint.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { PrivateKeyBase, PublicKeyBase, publicHalf, withKey } from "../shared/key.js";
import { readOptions } from "../shared/options.js";
import { readNumber, type Space, spaceOf } from "./space.js";

export interface SignOptions {
  /** The signature holds only with the same label. */
  label?: Data | undefined;
}

const MAX_MESSAGE_BYTES = 1 << 28;

function readMessage(message: unknown, options: unknown): [Bytes, Bytes] {
  const { label = new Uint8Array() } = readOptions(options, {
    label: (value, name) => viewData(value, name, 1 << 16).slice(),
  });
  return [
    viewData(message, "the message", MAX_MESSAGE_BYTES, " Sign its hash instead.").slice(),
    label,
  ];
}

let signingSpace: (key: SigningPublicKey) => Space;

/** Verifies signatures. It is safe to publish. */
export class SigningPublicKey extends PublicKeyBase {
  readonly #space: Space;
  /** The length of n. */
  readonly bits: number;
  /** The modulus. */
  readonly n: bigint;

  static {
    signingSpace = (key) => key.#space;
  }

  constructor(encoding: Bytes) {
    super(encoding);
    this.#space = spaceOf(encoding);
    this.bits = this.#space.bits;
    this.n = this.#space.n;
    Object.freeze(this);
  }

  /** Whether this key's owner signed the message under this label. */
  async verify(message: Data, signature: Data, options?: SignOptions): Promise<boolean> {
    // No signature is this long, so the cut changes no verdict.
    const bytes = viewData(signature, "the signature").slice(0, 1 << 13);
    return run(call("paillier_verify", this.#space.key, ...readMessage(message, options), bytes));
  }

  /** Maps m_1 + n m_2 to (1 + n)^m_1 m_2^n mod n^2, where m_2 is coprime to n. It hides nothing that can be guessed. */
  async permute(value: bigint): Promise<bigint> {
    return bytesToBigint(
      await run(
        call("paillier_permute", this.#space.key, readNumber(this.#space, value, "The value")),
      ),
    );
  }
}

/** Signs, and inverts the permutation. */
export class SigningPrivateKey extends PrivateKeyBase<SigningPublicKey> {
  constructor(encoding: Bytes) {
    super(encoding, new SigningPublicKey(publicHalf(encoding)));
    Object.freeze(this);
  }

  /** Signs up to 256 MiB. */
  sign(message: Data, options?: SignOptions): Promise<Bytes> {
    return withKey(this, (key) =>
      run(call("paillier_sign", key, ...readMessage(message, options))),
    );
  }

  /** The inverse of `publicKey.permute`. Whoever may call it may sign anything. */
  invert(image: bigint): Promise<bigint> {
    return withKey(this, async (key) =>
      bytesToBigint(
        await run(
          call(
            "paillier_invert",
            key,
            readNumber(signingSpace(this.publicKey), image, "The image"),
          ),
        ),
      ),
    );
  }
}
