/** The number modulo n^(s+1) inside a ciphertext. Its factors are multiplied only when enough have gathered. */

import { call } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { bigintToBytes, bitLength } from "../shared/bigint.js";
import { type Bytes, concat } from "../shared/bytes.js";
import { joinList } from "../shared/list.js";
import type { Space } from "./space.js";

/** Enough to hide the cost of entering and leaving the kernel. */
const MAX_FACTORS = 96;

export class Product {
  readonly space: Space;
  #factors: readonly Bytes[];
  /** A computed number shows how it was computed, until it is re-randomised. */
  readonly #computed: boolean;
  #released: Promise<Bytes> | undefined;

  constructor(space: Space, factors: readonly Bytes[], computed = true) {
    this.space = space;
    this.#factors = factors;
    this.#computed = computed;
    if (factors.length > MAX_FACTORS) this.number();
  }

  get factors(): readonly Bytes[] {
    return this.#factors;
  }

  number(): Bytes {
    if (this.#factors.length !== 1) {
      this.#factors = [here().call("paillier_sum", this.space.key, concat(this.#factors), false)];
    }
    return this.#factors[0] as Bytes;
  }

  /** The number that others may see. It never changes, since trustees prove against it. */
  async released(): Promise<Bytes> {
    if (!this.#computed) return this.number();
    this.#released ??= this.rerandomized().catch((error) => {
      this.#released = undefined;
      throw error;
    });
    return this.#released;
  }

  rerandomized(): Promise<Bytes> {
    return run(call("paillier_rerandomize", this.space.key, this.number()));
  }

  /** The plaintexts' sum. */
  plus(other: Product): Product {
    return new Product(this.space, this.#factors.concat(other.#factors));
  }

  negated(): Product {
    return new Product(this.space, [here().call("paillier_negate", this.space.key, this.number())]);
  }

  /** The plaintext times a public factor that is not negative. */
  scaled(factor: bigint): Product {
    if (factor === 1n) return this;
    const exponent = bigintToBytes(factor % this.space.modulus);
    return new Product(this.space, [
      here().call("paillier_scale", this.space.key, this.number(), exponent),
    ]);
  }

  /** The plaintext times a secret weight of size at most `bound`. */
  weighted(weight: bigint, bound: bigint): Product {
    const { bits, encode } = weightCoding(bound);
    const weights = joinList([encode(weight)]);
    return new Product(this.space, [
      here().call("paillier_dot", this.space.key, this.number(), weights, bits),
    ]);
  }
}

/** Weights cross as w + 2^bits in one length, so that neither a sign nor a size shows. */
export function weightCoding(bound: bigint): { bits: number; encode(weight: bigint): Bytes } {
  const bits = bitLength(bound);
  const [shift, length] = [1n << BigInt(bits), (bits >> 3) + 1];
  return { bits, encode: (weight) => bigintToBytes(weight + shift, length) };
}
