/** Many bounded values packed into few ciphertexts, which add slot by slot. */

import { TrapdoorError } from "../runtime/errors.js";
import {
  type Amount,
  amount,
  type Format,
  readAmount,
  scale,
  wholeBound,
} from "../shared/amount.js";
import { bigintToBytes } from "../shared/bigint.js";
import type { Bytes } from "../shared/bytes.js";
import {
  invalid,
  type LongCallOptions,
  longCall,
  readOptions,
  required,
} from "../shared/options.js";
import { encodeRecord } from "../shared/record.js";
import { Exportable } from "./exportable.js";
import { formatFields } from "./formats.js";
import { Product } from "./product.js";
import { requireSameKey, type Space } from "./space.js";

export interface VectorContents {
  readonly space: Space;
  readonly length: number;
  /** Of each value. */
  readonly format: Format;
  /** The largest bound that a slot has room for. */
  readonly limit: bigint;
  readonly products: readonly Product[];
}

export let vectorContents: (vector: Vector) => VectorContents;

/** An encrypted list of numbers. It is immutable. */
export class Vector extends Exportable {
  readonly #contents: VectorContents;

  static {
    vectorContents = (vector) => vector.#contents;
  }

  constructor(contents: VectorContents) {
    super();
    if (!(contents?.products?.[0] instanceof Product))
      throw invalid("a vector", "made by encryptVector or importVector", contents);
    if (contents.format.bound > contents.limit) {
      throw new TrapdoorError(
        "OVERFLOW",
        "The result could overflow its slots. Encrypt the vectors with more { additions }.",
      );
    }
    this.#contents = contents;
  }

  /** How many values there are. */
  get length(): number {
    return this.#contents.length;
  }

  /** How many digits follow each value's point. */
  get decimals(): number {
    return this.#contents.format.decimals;
  }

  /** The largest size that a value can have, by the declared bounds, rounded up. */
  get bound(): bigint {
    return wholeBound(this.#contents.format);
  }

  /** How many ciphertexts hold the values. */
  get ciphertexts(): number {
    return this.#contents.products.length;
  }

  /** Adds a vector of the same length, made with the same options. */
  add(other: Vector): Vector {
    return this.#combine(other, (product) => product);
  }

  /** Subtracts what {@link add} would add. */
  subtract(other: Vector): Vector {
    return this.#combine(other, (product) => product.negated());
  }

  /** Multiplies every value by an integer of size up to `bound`, which uses up that many additions. */
  multiply(factor: Amount, options: { bound: Amount }): Vector {
    const { format, products } = this.#contents;
    const bound = scale(
      required(readOptions(options, { bound: amount }).bound, "bound"),
      "bound",
      0,
    );
    const weight = readAmount(factor, "the factor", { decimals: 0, hexits: 0, bound });
    const grown = new Vector({
      ...this.#contents,
      format: { ...format, bound: format.bound * bound },
    });
    return new Vector({
      ...grown.#contents,
      products: products.map((product) => product.weighted(weight, bound)),
    });
  }

  /** Bytes for `publicKey.importVector`. A computed vector is re-randomised the first time. */
  async export(options?: LongCallOptions): Promise<Bytes> {
    const { space, length, format, limit, products } = this.#contents;
    const numbers = await Product.release(products, readOptions(options, longCall()));
    const fields = [
      ...formatFields(format),
      bigintToBytes(limit),
      bigintToBytes(BigInt(length)),
      ...numbers,
    ];
    return encodeRecord("vector", space.fingerprint, fields);
  }

  #combine(other: unknown, signed: (product: Product) => Product): Vector {
    if (!(other instanceof Vector)) throw invalid("the operand", "a Vector", other);
    const [x, y] = [this.#contents, other.#contents];
    requireSameKey(x.space, y.space);
    if (x.length !== y.length || x.limit !== y.limit || x.format.decimals !== y.format.decimals) {
      throw new TrapdoorError(
        "INVALID_CIPHERTEXT",
        "The vectors differ in length, or were encrypted with different decimals, bound or additions.",
      );
    }
    return new Vector({
      ...x,
      format: { ...x.format, bound: x.format.bound + y.format.bound },
      products: x.products.map((product, index) =>
        product.plus(signed(y.products[index] as Product)),
      ),
    });
  }
}
