import { here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import {
  type Amount,
  type AmountOptions,
  amountReaders,
  declare,
  encodePlaintext,
  type Format,
  factorBetween,
  productFormat,
  readAmount,
  sameScale,
  sumFormat,
  VALUE_BOUND,
  WEIGHT_BOUND,
  wholeBound,
  withinRange,
} from "../shared/amount.js";
import { bytesToBigint } from "../shared/bigint.js";
import type { Bytes } from "../shared/bytes.js";
import { invalid, oneOf, readOptions } from "../shared/options.js";
import { Exportable } from "./exportable.js";
import { encodeCiphertext } from "./formats.js";
import { pheCiphertext } from "./phe.js";
import { Product, rerandomize } from "./product.js";
import { requireSameKey } from "./space.js";

/** What a ciphertext is made of. */
export interface Contents {
  readonly format: Format;
  readonly product: Product;
}

export let contentsOf: (ciphertext: Ciphertext) => Contents;

/** An encrypted number with its declared scale and bound. It is immutable. */
export class Ciphertext extends Exportable {
  readonly #contents: Contents;

  static {
    contentsOf = (ciphertext) => ciphertext.#contents;
  }

  constructor(contents: Contents) {
    super();
    if (!(contents?.product instanceof Product))
      throw invalid("a ciphertext", "made by encrypt or importCiphertext", contents);
    this.#contents = contents;
  }

  /** The fingerprint of the key that it was made under. */
  get fingerprint(): string {
    return this.#contents.product.space.id;
  }

  /** How many digits follow the point. */
  get decimals(): number {
    return this.#contents.format.decimals;
  }

  /** The largest size that the value can have, by the declared bounds, rounded up. */
  get bound(): bigint {
    return wholeBound(this.#contents.format);
  }

  /** Adds a ciphertext, or a plain number. That may have this one's decimals, unless `options` say otherwise. */
  add(other: Ciphertext | Amount, options?: AmountOptions): Ciphertext {
    return new Ciphertext(add(this.#contents, this.#operand(other, options, 1n)));
  }

  /** Subtracts what {@link add} would add. */
  subtract(other: Ciphertext | Amount, options?: AmountOptions): Ciphertext {
    return new Ciphertext(add(this.#contents, this.#operand(other, options, -1n)));
  }

  /** Multiplies by a plain number, whose default bound is 2^64. Its decimals add to this one's. */
  multiply(factor: Amount, options?: AmountOptions): Ciphertext {
    if ((factor as unknown) instanceof Ciphertext) {
      throw new TrapdoorError(
        "INVALID_ARGUMENT",
        "Paillier cannot multiply two ciphertexts. The factor must be a plain number.",
      );
    }
    const { format, product } = this.#contents;
    const declared = withinRange(
      product.space,
      declare(readOptions(options, amountReaders), WEIGHT_BOUND),
    );
    return new Ciphertext({
      format: withinRange(product.space, productFormat(format, declared)),
      product: product.weighted(readAmount(factor, "the factor", declared), declared.bound),
    });
  }

  /** The same value in a ciphertext that cannot be linked to this one. */
  async rerandomize(): Promise<Ciphertext> {
    const { format, product } = this.#contents;
    return new Ciphertext({
      format,
      product: new Product(product.space, await rerandomize([product], {}), false),
    });
  }

  /**
   * Bytes, python-paillier's JSON text, or the bare number. A computed ciphertext is re-randomised
   * the first time, and then always exports the same number.
   */
  export(format?: "bytes"): Promise<Bytes>;
  export(format: "phe"): Promise<string>;
  export(format: "raw"): Promise<bigint>;
  async export(wanted: unknown = "bytes"): Promise<Bytes | string | bigint> {
    const { format, product } = this.#contents;
    const choice = oneOf("bytes", "phe", "raw")(wanted, "format");
    const number = await product.released();
    if (choice === "raw") return bytesToBigint(number);
    return (choice === "phe" ? pheCiphertext : encodeCiphertext)(product.space, format, number);
  }

  #operand(other: unknown, options: unknown, sign: bigint): Contents {
    const { space } = this.#contents.product;
    if (other instanceof Ciphertext) {
      readOptions(options, {});
      const { format, product } = other.#contents;
      requireSameKey(space, product.space);
      return sign < 0n ? { format, product: product.negated() } : other.#contents;
    }
    const { decimals = this.decimals, bound } = readOptions(options, amountReaders);
    const format = withinRange(space, declare({ decimals, bound }, VALUE_BOUND));
    const plaintext = encodePlaintext(space, sign * readAmount(other, "the operand", format));
    return {
      format,
      product: new Product(space, [here().call("paillier_embed", space.key, plaintext)]),
    };
  }
}

/** Brings both to the finer scale, and adds them. */
function add(x: Contents, y: Contents): Contents {
  const format = withinRange(x.product.space, sumFormat(x.format, y.format));
  const align = (each: Contents): Product =>
    sameScale(each.format, format)
      ? each.product
      : each.product.scaled(factorBetween(each.format, format));
  return { format, product: align(x).plus(align(y)) };
}
