/** The number modulo n^(s+1) inside a ciphertext. Its factors are multiplied only when enough have gathered. */

import { type Arguments, type Call, call, unwrap } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { bigintToBytes, bitLength } from "../shared/bigint.js";
import { type Bytes, concat, cut } from "../shared/bytes.js";
import { collect, collectOutcomes } from "../shared/collect.js";
import { joinList } from "../shared/list.js";
import type { LongCallOptions } from "../shared/options.js";
import type { Space } from "./space.js";

/** Enough to hide the cost of entering and leaving the kernel. */
export const MAX_FACTORS = 96;

export class Product {
  readonly space: Space;
  #factors: readonly Bytes[];
  /** A computed number shows how it was computed, until it is re-randomised. */
  readonly #computed: boolean;
  #released: Bytes | undefined;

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
    return (await Product.release([this], {}))[0] as Bytes;
  }

  /** The same for several products of one key, which share lanes and workers. */
  static async release(products: readonly Product[], options: LongCallOptions): Promise<Bytes[]> {
    const pending = products.filter((product) => product.#computed && !product.#released);
    const fresh = pending.length > 0 ? await rerandomize(pending, options) : [];
    // Each caller has its own signal, so calls that overlap share no work. The first to finish decides.
    for (const [at, product] of pending.entries()) product.#released ??= fresh[at];
    return products.map((product) => product.#released ?? product.number());
  }

  /** Has the pool multiply the factors of each product that has more than `most`. */
  static async settle(
    products: readonly Product[],
    most: number,
    signal?: AbortSignal,
  ): Promise<void> {
    const crowded = products.filter((product) => product.#factors.length > most);
    if (crowded.length === 0) return;
    const at = (index: number): Product => crowded[index] as Product;
    await collectOutcomes(
      crowded.length,
      {
        signal,
        run: 1,
        callFor: (index) =>
          call("paillier_sum", at(index).space.key, concat(at(index).#factors), false),
      },
      (outcome, index) => {
        at(index).#factors = [unwrap(outcome)];
      },
    );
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
    return factor === 1n
      ? this
      : new Product(this.space, [here().call("paillier_scale", ...this.#scaling(factor))]);
  }

  /** The same, in the pool. */
  async scaledLater(factor: bigint): Promise<Product> {
    return factor === 1n
      ? this
      : new Product(this.space, [await run(call("paillier_scale", ...this.#scaling(factor)))]);
  }

  #scaling(factor: bigint): Arguments<"paillier_scale"> {
    return [this.space.key, this.number(), bigintToBytes(factor % this.space.modulus)];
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

/** Fresh numbers for the same plaintexts, two at a time. */
export async function rerandomize(
  products: readonly Product[],
  options: LongCallOptions,
): Promise<Bytes[]> {
  const { key, cipherBytes } = (products[0] as Product).space;
  if (products.length > 1) await Product.settle(products, 1, options.signal);
  const callFor = (first: number, end: number): Call<"paillier_rerandomize"> =>
    call(
      "paillier_rerandomize",
      key,
      concat(products.slice(first, end).map((product) => product.number())),
    );
  return (await collect(products.length, { ...options, run: 2, callFor })).flatMap((pair) =>
    cut(pair, cipherBytes),
  );
}

/** Weights cross as w + 2^bits in one length, so that neither a sign nor a size shows. */
export function weightCoding(bound: bigint): { bits: number; encode(weight: bigint): Bytes } {
  const bits = bitLength(bound);
  const [shift, length] = [1n << BigInt(bits), (bits >> 3) + 1];
  return { bits, encode: (weight) => bigintToBytes(weight + shift, length) };
}
