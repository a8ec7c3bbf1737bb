import { call, unwrap } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { mapInTurns } from "../runtime/turn.js";
import { asDecimal, asInteger, decodePlaintext, type Output } from "../shared/amount.js";
import { bytesToBigint } from "../shared/bigint.js";
import type { Bytes, Data } from "../shared/bytes.js";
import { collectOutcomes } from "../shared/collect.js";
import { PrivateKeyBase, publicHalf, withKey } from "../shared/key.js";
import { splitList } from "../shared/list.js";
import { type LongCallOptions, longCall, oneOf, readOptions } from "../shared/options.js";
import { decryptCall } from "./encrypt.js";
import { type PrivateNumbers, publicNumbers } from "./foreign.js";
import { type CiphertextInput, ciphertextReader, copyList } from "./input.js";
import { phePrivateKey } from "./phe.js";
import type { Product } from "./product.js";
import { keySpace, PublicKey } from "./public-key.js";
import { readNumber } from "./space.js";
import { type Vector, vectorContents } from "./vector.js";
import { decryptVector, readVector } from "./vectors.js";

/** A ciphertext that has been read, and what turns its decryption into the caller's result. */
interface Opening<T> {
  product: Product;
  bound: bigint;
  finish(shifted: Bytes): T;
}

/** Decrypts numbers and vectors. */
export class PrivateKey extends PrivateKeyBase<PublicKey> {
  constructor(encoding: Bytes) {
    super(encoding, new PublicKey(publicHalf(encoding)));
    Object.freeze(this);
  }

  /** Decrypts an integer. It refuses a ciphertext that declares decimals. */
  decrypt(ciphertext: CiphertextInput): Promise<bigint> {
    return this.#decrypt(asInteger, ciphertext);
  }

  /** Decrypts to an exact decimal string, such as `"-44.97"`. */
  decryptDecimal(ciphertext: CiphertextInput): Promise<string> {
    return this.#decrypt(asDecimal, ciphertext);
  }

  /** Decrypts across the workers. As with `Promise.allSettled`, a bad item fails alone. */
  decryptMany(
    ciphertexts: Iterable<CiphertextInput>,
    options?: LongCallOptions,
  ): Promise<PromiseSettledResult<bigint>[]> {
    return this.#decryptMany(asInteger, ciphertexts, options);
  }

  /** As {@link decryptMany}, to exact decimal strings. */
  decryptManyDecimal(
    ciphertexts: Iterable<CiphertextInput>,
    options?: LongCallOptions,
  ): Promise<PromiseSettledResult<string>[]> {
    return this.#decryptMany(asDecimal, ciphertexts, options);
  }

  /** Decrypts a vector of integers. It refuses one that declares decimals. */
  decryptVector(vector: Vector | Data, options?: LongCallOptions): Promise<bigint[]> {
    return this.#decryptVector(asInteger, vector, options);
  }

  /** Decrypts a vector to exact decimal strings. */
  decryptVectorDecimal(vector: Vector | Data, options?: LongCallOptions): Promise<string[]> {
    return this.#decryptVector(asDecimal, vector, options);
  }

  /** The residue modulo n^s that a bare number holds. See `publicKey.raw`. */
  decryptRaw(ciphertext: bigint): Promise<bigint> {
    const space = keySpace(this.publicKey);
    return withKey(this, async (key) => {
      const job = call(
        "paillier_decrypt",
        key,
        readNumber(space, ciphertext, "The ciphertext"),
        undefined,
      );
      return decodePlaintext(await run(job, { brief: space.brief }), 0n);
    });
  }

  /** The key as PEM, DER, python-paillier's JSON text, or the numbers that paillier-bigint's `PrivateKey` takes. */
  override export(format?: "pem" | "phe"): Promise<string>;
  override export(format: "der"): Promise<Bytes>;
  override export(format: "paillier-bigint"): Promise<PrivateNumbers>;
  override async export(format: unknown = "pem"): Promise<string | Bytes | PrivateNumbers> {
    const [choice, space] = [
      oneOf("pem", "der", "phe", "paillier-bigint")(format, "format"),
      keySpace(this.publicKey),
    ];
    if (choice === "pem" || choice === "der") return super.export(choice as "der");
    // The public half says first whether the other library can take this key.
    await this.publicKey.export(choice as "phe");
    const numbers = splitList(await withKey(this, (key) => run(call("paillier_numbers", key))));
    try {
      if (choice === "phe") return JSON.stringify(phePrivateKey(space, numbers.slice(0, 2)));
      const [p, q, lambda = 0n, mu = 0n] = numbers.map(bytesToBigint);
      return { lambda, mu, publicKey: publicNumbers(space), p, q };
    } finally {
      for (const number of numbers) number.fill(0);
    }
  }

  #opener<T>(output: Output<T>): (ciphertext: unknown) => Opening<T> {
    const read = ciphertextReader(keySpace(this.publicKey), {});
    return (ciphertext) => {
      const { format, product } = read(ciphertext);
      const convert = output(format);
      return {
        product,
        bound: format.bound,
        finish: (shifted) => convert(decodePlaintext(shifted, format.bound)),
      };
    };
  }

  #decrypt<T>(output: Output<T>, ciphertext: unknown): Promise<T> {
    return withKey(this, async (key) => {
      const { product, bound, finish } = this.#opener(output)(ciphertext);
      return finish(await run(decryptCall(key, product, bound), { brief: product.space.brief }));
    });
  }

  #decryptMany<T>(
    output: Output<T>,
    input: unknown,
    options: unknown,
  ): Promise<PromiseSettledResult<T>[]> {
    return withKey(this, async (key) => {
      const [settings, items] = [readOptions(options, longCall()), copyList(input, "ciphertexts")];
      const open = this.#opener(output);
      const openings = await mapInTurns(items, (item) => settle(() => open(item)), settings.signal);
      // Each place that holds an opening gets its result below.
      const results = openings as PromiseSettledResult<T>[];
      const pending = openings.flatMap((opening, index) =>
        opening.status === "fulfilled" ? { ...opening.value, index } : [],
      );
      const at = (position: number): (typeof pending)[number] =>
        pending[position] as (typeof pending)[number];
      await collectOutcomes(
        pending.length,
        {
          ...settings,
          run: 1,
          callFor: (position) => decryptCall(key, at(position).product, at(position).bound),
        },
        (outcome, position) => {
          results[at(position).index] = settle(() => at(position).finish(unwrap(outcome)));
        },
      );
      return results;
    });
  }

  #decryptVector<T>(output: Output<T>, input: unknown, options: unknown): Promise<T[]> {
    return withKey(this, async (key) => {
      const settings = readOptions(options, longCall());
      return decryptVector(
        vectorContents(await readVector(keySpace(this.publicKey), input)),
        output,
        key,
        settings,
      );
    });
  }
}

function settle<T>(task: () => T): PromiseSettledResult<T> {
  try {
    return { status: "fulfilled", value: task() };
  } catch (reason) {
    return { status: "rejected", reason };
  }
}
