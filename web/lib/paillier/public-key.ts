import { run } from "../runtime/engine.js";
import {
  type Amount,
  type AmountOptions,
  amountReaders,
  asDecimal,
  asInteger,
  declare,
  type Output,
  readAmount,
  VALUE_BOUND,
  withinRange,
} from "../shared/amount.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { PublicKeyBase } from "../shared/key.js";
import {
  callback,
  type LongCallOptions,
  longCall,
  oneOf,
  readList,
  readOptions,
  required,
} from "../shared/options.js";
import { Ciphertext } from "./ciphertext.js";
import { encryptAll, encryptCall } from "./encrypt.js";
import { type PublicNumbers, publicNumbers } from "./foreign.js";
import { type CiphertextInput, readCiphertext } from "./input.js";
import { type BadPart, type CombineOptions, combine, readParts } from "./parts.js";
import { phePublicKey } from "./phe.js";
import { Product } from "./product.js";
import {
  type Condition,
  encryptWithProof,
  type ProofItem,
  type ProofOptions,
  type Proven,
  verifyProofs,
} from "./proofs.js";
import { RawOperations } from "./raw.js";
import { type Space, spaceOf, type Variant } from "./space.js";
import { dot, type SumOptions, sum } from "./sums.js";
import type { Vector } from "./vector.js";
import { encryptVector, readVector, sumVectors, type VectorOptions } from "./vectors.js";

const sumReaders = { ...amountReaders, ...longCall<{ done: number; total: number | undefined }>() };

export let keySpace: (key: PublicKey) => Space;

/** Encrypts numbers, computes on ciphertexts and checks proofs. It is safe to publish. */
export class PublicKey extends PublicKeyBase {
  readonly #space: Space;
  readonly variant: Variant;
  /** The length of n. */
  readonly bits: number;
  /** The modulus. */
  readonly n: bigint;
  /** Plaintexts are residues modulo n^s. */
  readonly s: number;
  /** How many trustees share the private key, or 0. */
  readonly trustees: number;
  /** How many of them a decryption takes, or 0. */
  readonly threshold: number;
  /** Bare residues with no scale or bound, for building protocols. */
  readonly raw: RawOperations;

  static {
    keySpace = (key) => key.#space;
  }

  constructor(encoding: Bytes) {
    super(encoding);
    const space = spaceOf(encoding);
    this.#space = space;
    this.variant = space.variant as Variant;
    this.bits = space.bits;
    this.n = space.n;
    this.s = space.s;
    this.trustees = space.trustees;
    this.threshold = space.threshold;
    this.raw = new RawOperations(space);
    Object.freeze(this);
  }

  /** Encrypts an integer or an exact decimal. The scaled value's default bound is 2^128. */
  async encrypt(value: Amount, options?: AmountOptions): Promise<Ciphertext> {
    const space = this.#space;
    const format = withinRange(space, declare(readOptions(options, amountReaders), VALUE_BOUND));
    const number = await run(encryptCall(space, [readAmount(value, "the value", format)]), {
      brief: space.quickToEncrypt,
    });
    return new Ciphertext({ format, product: new Product(space, [number], false) });
  }

  /** Encrypts across the workers, with the same decimals and bound for every value. */
  async encryptMany(
    values: Iterable<Amount>,
    options?: AmountOptions & LongCallOptions,
  ): Promise<Ciphertext[]> {
    const settings = readOptions(options, { ...amountReaders, ...longCall() });
    const format = withinRange(this.#space, declare(settings, VALUE_BOUND));
    const scaled = readList(values, "values", (value, name) => readAmount(value, name, format));
    return (await encryptAll(this.#space, scaled, settings)).map(
      (product) => new Ciphertext({ format, product }),
    );
  }

  /**
   * Reads a ciphertext, and refuses one that declares more decimals or a larger bound than `options`.
   * Where the input declares none, as a bare number does, `options` declare them.
   */
  async importCiphertext(input: CiphertextInput, options?: AmountOptions): Promise<Ciphertext> {
    return new Ciphertext(readCiphertext(this.#space, input, readOptions(options, amountReaders)));
  }

  /** Adds any number of ciphertexts in constant memory. `options` limit each, as in {@link importCiphertext}. */
  async sum(
    ciphertexts: Iterable<CiphertextInput> | AsyncIterable<CiphertextInput>,
    options?: SumOptions,
  ): Promise<Ciphertext> {
    return sum(this.#space, ciphertexts, readOptions(options, sumReaders));
  }

  /** The sum of each ciphertext times its weight. `options` declare the weights: a tight bound is faster. */
  async dot(
    ciphertexts: Iterable<CiphertextInput>,
    weights: Iterable<Amount>,
    options?: SumOptions,
  ): Promise<Ciphertext> {
    return dot(this.#space, ciphertexts, weights, readOptions(options, sumReaders));
  }

  /** Packs bounded values into few ciphertexts. */
  encryptVector(values: Iterable<Amount>, options: VectorOptions): Promise<Vector> {
    return encryptVector(this.#space, values, options);
  }

  /** Reads what `vector.export()` wrote. `options` limit it, as in {@link importCiphertext}. */
  async importVector(input: Vector | Data, options?: AmountOptions): Promise<Vector> {
    return readVector(this.#space, input, readOptions(options, amountReaders));
  }

  /** Adds vectors slot by slot, in constant memory. */
  async sumVectors(
    vectors: Iterable<Vector | Data> | AsyncIterable<Vector | Data>,
    options?: SumOptions,
  ): Promise<Vector> {
    return sumVectors(this.#space, vectors, readOptions(options, sumReaders));
  }

  /** Encrypts a value, and proves that it is one of a list or within a range without revealing it. */
  encryptWithProof(value: Amount, options: ProofOptions): Promise<Proven> {
    return encryptWithProof(this.#space, value, options);
  }

  /** Whether the proof shows that this ciphertext meets the condition, in this context. */
  async verifyProof(
    ciphertext: CiphertextInput,
    proof: ProofItem["proof"],
    options: ProofOptions,
  ): Promise<boolean> {
    const { context, ...condition } = options ?? {};
    const item = { ciphertext, proof, context: required(context, "context") };
    return (await verifyProofs(this.#space, [item], condition))[0] as boolean;
  }

  /** Checks many proofs of one condition at once, many times faster than one by one. */
  verifyProofs(
    items: Iterable<ProofItem>,
    options: Condition & LongCallOptions,
  ): Promise<boolean[]> {
    return verifyProofs(this.#space, items, options);
  }

  /** Checks the trustees' parts, and decrypts an integer if enough of them are good. */
  combine(
    ciphertext: CiphertextInput,
    parts: Iterable<Data>,
    options?: CombineOptions,
  ): Promise<bigint> {
    return this.#combine(asInteger, ciphertext, parts, options);
  }

  /** As {@link combine}, to an exact decimal string. */
  combineDecimal(
    ciphertext: CiphertextInput,
    parts: Iterable<Data>,
    options?: CombineOptions,
  ): Promise<string> {
    return this.#combine(asDecimal, ciphertext, parts, options);
  }

  /** The key as PEM, DER, python-paillier's JSON text, or the numbers that paillier-bigint's `PublicKey` takes. */
  override export(format?: "pem" | "phe"): Promise<string>;
  override export(format: "der"): Promise<Bytes>;
  override export(format: "paillier-bigint"): Promise<PublicNumbers>;
  override async export(format: unknown = "pem"): Promise<string | Bytes | PublicNumbers> {
    const choice = oneOf("pem", "der", "phe", "paillier-bigint")(format, "format");
    if (choice === "phe") return JSON.stringify(phePublicKey(this.#space));
    return choice === "paillier-bigint"
      ? publicNumbers(this.#space)
      : super.export(choice as "der");
  }

  async #combine<T>(
    output: Output<T>,
    ciphertext: unknown,
    input: unknown,
    options: unknown,
  ): Promise<T> {
    const settings = readOptions(options, { onBadPart: callback<BadPart>, ...longCall() });
    const [{ format, product }, parts] = [
      readCiphertext(this.#space, ciphertext),
      readParts(input),
    ];
    const convert = output(format);
    const target = {
      number: await product.released(),
      context: new Uint8Array(),
      bound: format.bound,
    };
    return convert((await combine(this.#space, target, parts, settings)).plaintext);
  }
}
