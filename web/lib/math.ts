/**
 * The kernel's powers and prime search on BigInts. The arithmetic is constant-time, but BigInt is
 * not, and each number's length in bytes shows.
 */

import { runBatch } from "./runtime/batch.js";
import { type Call, call, unwrap } from "./runtime/calls.js";
import { currentPool } from "./runtime/engine.js";
import { TrapdoorError } from "./runtime/errors.js";
import { bigintToBytes, bytesToBigint } from "./shared/bigint.js";
import type { Bytes } from "./shared/bytes.js";
import { cancellable } from "./shared/cancel.js";
import { joinList, splitList } from "./shared/list.js";
import {
  boolean,
  integer,
  invalid,
  type LongCallOptions,
  longCall,
  type Reader,
  readList,
  readOptions,
} from "./shared/options.js";
import { findPrimes, type SearchProgress } from "./shared/primes.js";

export interface Term {
  base: bigint;
  exponent: bigint;
}

export interface Power extends Term {
  /** Odd, from 3 up, with at most 32,768 bits. */
  modulus: bigint;
}

export interface PrimeOptions extends LongCallOptions<SearchProgress> {
  /** From 64 to 8192. */
  bits: number;
  /** Whether (p - 1)/2 must be prime too. */
  safe?: boolean | undefined;
}

/** Each `base ** exponent % modulus`. Neighbours share the lanes, so two of a size cost what one does. */
export async function powers(list: Iterable<Power>, options?: LongCallOptions): Promise<bigint[]> {
  const items = readList(list, "powers", (item, name) => ({
    ...readTerm(item, name),
    modulus: readModulus((item as Power).modulus, `${name}.modulus`),
  }));
  return inGroups(items, 2, options, (pair) =>
    call("math_powers", column(pair, "base"), column(pair, "exponent"), column(pair, "modulus")),
  );
}

/** The product of every `base ** exponent`, modulo `modulus`, with squarings shared. */
export async function productOfPowers(
  terms: Iterable<Term>,
  modulus: bigint,
  options?: LongCallOptions,
): Promise<bigint> {
  const m = readModulus(modulus, "modulus");
  const products = await inGroups(readList(terms, "terms", readTerm), 64, options, (group) =>
    call("math_product_of_powers", column(group, "base"), column(group, "exponent"), m),
  );
  return products.reduce((product, factor) => (product * factor) % modulus, 1n);
}

/** `base ** exponent % modulus` for each exponent, from a table of the base's powers. */
export async function fixedBasePowers(
  base: bigint,
  exponents: Iterable<bigint>,
  modulus: bigint,
  options?: LongCallOptions,
): Promise<bigint[]> {
  const [b, m] = [readNumber(base, "base"), readModulus(modulus, "modulus")];
  return inGroups(readList(exponents, "exponents", readNumber), 64, options, (group) =>
    call("math_fixed_base_powers", b, joinList(group), m),
  );
}

/** A random prime that is 3 mod 4 and has its top three bits set, searched for on every worker. */
export async function generatePrime(options: PrimeOptions): Promise<bigint> {
  const readers = { bits: integer(), safe: boolean, ...longCall<SearchProgress>() };
  const { bits = 0, safe = false, ...settings } = readOptions(options, readers);
  const [prime] = await cancellable(settings.signal, () =>
    findPrimes({ count: 1, bits, safe }, settings),
  );
  return bytesToBigint(prime as Bytes);
}

function natural(maxBits: number): Reader<Bytes> {
  return (value, name) => {
    if (typeof value !== "bigint") throw invalid(name, "a bigint", value);
    if (value < 0n) throw new TrapdoorError("INVALID_ARGUMENT", `${name} must not be negative.`);
    if (value >> BigInt(maxBits) === 0n) return bigintToBytes(value);
    throw new TrapdoorError("LIMIT_EXCEEDED", `${name} may have at most ${maxBits} bits.`);
  };
}

function readNumber(value: unknown, name: string): Bytes {
  return natural(65_536)(value, name);
}

function readModulus(value: unknown, name: string): Bytes {
  const bytes = natural(32_768)(value, name);
  if ((value as bigint) >= 3n && ((value as bigint) & 1n) === 1n) return bytes;
  throw new TrapdoorError("INVALID_ARGUMENT", `${name} must be odd and at least 3.`);
}

function readTerm(item: unknown, name: string): Record<keyof Term, Bytes> {
  if (typeof item !== "object" || item === null) throw invalid(name, "an object", item);
  const { base, exponent } = item as Term;
  return {
    base: readNumber(base, `${name}.base`),
    exponent: readNumber(exponent, `${name}.exponent`),
  };
}

function column<Field extends string>(rows: Record<Field, Bytes>[], field: Field): Bytes {
  return joinList(rows.map((row) => row[field]));
}

/** Makes one call per group of items, and joins the lists of numbers that they return. */
async function inGroups<T>(
  items: T[],
  size: number,
  options: unknown,
  callFor: (
    group: T[],
  ) => Call<"math_powers" | "math_product_of_powers" | "math_fixed_base_powers">,
): Promise<bigint[]> {
  const { signal, onProgress } = readOptions(options, longCall());
  const results: bigint[][] = [];
  let groups = 0;
  await cancellable(signal, async () => {
    // A batch loads no part, and here no key has.
    await currentPool("math_powers");
    await runBatch({
      count: Math.ceil(items.length / size),
      callAt: (index) => callFor(items.slice(index * size, (index + 1) * size)),
      signal,
      handle(outcome, index) {
        results[index] = splitList(unwrap(outcome)).map(bytesToBigint);
        onProgress?.({ done: Math.min(++groups * size, items.length), total: items.length });
      },
    });
  });
  return results.flat();
}
