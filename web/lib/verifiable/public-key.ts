import type { Amount } from "../shared/amount.js";
import { bitLength } from "../shared/bigint.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { PublicKeyBase } from "../shared/key.js";
import type { LongCallOptions } from "../shared/options.js";
import { evaluate, type QueryOptions, readQuery, verify } from "./query.js";
import { type Space, spaceOf } from "./space.js";

export let keySpace: (key: PublicKey) => Space;

/** Computes sums on encrypted rows, and verifies them. It is safe to publish. */
export class PublicKey extends PublicKeyBase {
  readonly #space: Space;
  /** The length of each of the two moduli. */
  readonly bits: number;

  static {
    keySpace = (key) => key.#space;
  }

  constructor(encoding: Bytes) {
    super(encoding);
    this.#space = spaceOf(encoding);
    this.bits = bitLength(this.#space.modulus);
    Object.freeze(this);
  }

  /** The encrypted sum of each row times its integer weight, with what proves it. Weights are public. */
  evaluate(
    rows: Iterable<Data>,
    weights: Iterable<Amount>,
    options?: LongCallOptions,
  ): Promise<Bytes> {
    return evaluate(this.#space, rows, weights, options);
  }

  /** Whether a result is the sum with these weights of this dataset. It needs neither the rows nor a secret. */
  async verify(result: Data, options: QueryOptions): Promise<boolean> {
    return verify(this.#space, readQuery(this.#space, result, options));
  }
}
