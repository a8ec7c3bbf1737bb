import { call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { bigintToBytes, bytesToBigint } from "../shared/bigint.js";
import { type Bytes, concat } from "../shared/bytes.js";
import { readList, readOptions } from "../shared/options.js";
import { readNumber, readResidue, type Space } from "./space.js";

/**
 * Plaintexts are residues modulo n^s, and ciphertexts are bare numbers, as in paillier-bigint. Sums wrap
 * round silently, and results are not re-randomised unless you ask.
 */
export class RawOperations {
  readonly #space: Space;

  constructor(space: Space) {
    this.#space = space;
  }

  /** Encrypts a residue. */
  async encrypt(plaintext: bigint): Promise<bigint> {
    const job = call(
      "paillier_encrypt",
      this.#space.key,
      readResidue(this.#space, plaintext, "the plaintext"),
    );
    return bytesToBigint(await run(job, { brief: this.#space.quickToEncrypt }));
  }

  /** A ciphertext of the sum of the plaintexts. */
  async add(...ciphertexts: bigint[]): Promise<bigint> {
    const numbers = readList(ciphertexts, "ciphertexts", (each, name) =>
      readNumber(this.#space, each, name),
    );
    return bytesToBigint(await this.#checkedSum(numbers));
  }

  /**
   * A ciphertext of the plaintext times a residue. The time does not depend on the factor, so it is that
   * of the longest one unless `bound` declares a smaller maximum.
   */
  async multiply(
    ciphertext: bigint,
    factor: bigint,
    options?: { bound?: bigint | undefined },
  ): Promise<bigint> {
    const { bound } = readOptions(options, {
      bound: (value, name) => bytesToBigint(readResidue(this.#space, value, name)),
    });
    const residue = readResidue(this.#space, factor, "the factor");
    if (bound !== undefined && factor > bound)
      throw new TrapdoorError("OVERFLOW", "The factor is above its bound. Declare a larger one.");
    const exponent = bound === undefined ? residue : residue.slice(-bigintToBytes(bound).length);
    const job = call("paillier_scale", this.#space.key, await this.#unit(ciphertext), exponent);
    return bytesToBigint(await run(job, { brief: this.#space.brief && exponent.length <= 32 }));
  }

  /** The same plaintext in a ciphertext that cannot be linked to this one. */
  async rerandomize(ciphertext: bigint): Promise<bigint> {
    return bytesToBigint(
      await run(call("paillier_rerandomize", this.#space.key, await this.#unit(ciphertext))),
    );
  }

  #unit(ciphertext: unknown): Promise<Bytes> {
    return this.#checkedSum([readNumber(this.#space, ciphertext, "The ciphertext")]);
  }

  #checkedSum(numbers: Bytes[]): Promise<Bytes> {
    const brief = this.#space.brief && numbers.length <= 256;
    return run(call("paillier_sum", this.#space.key, concat(numbers), true), { brief });
  }
}
