/** The encodings of new keys. */

import { call } from "../runtime/calls.js";
import { callHere, run } from "../runtime/engine.js";
import type { Bytes } from "../shared/bytes.js";
import { joinList, splitList } from "../shared/list.js";
import { boolean, integer, type LongCallOptions, longCall, required } from "../shared/options.js";
import { findPrimes, type SearchProgress } from "../shared/primes.js";

export interface SizeOptions extends LongCallOptions<SearchProgress> {
  /** The length of n: an even number from 2048 to 16384. The default is 3072. */
  bits?: number | undefined;
  /** Allows `bits` from 512 up. */
  allowWeak?: boolean | undefined;
}

export interface TrusteeOptions extends SizeOptions {
  /** How many shares there are: from 1 to 100. */
  trustees: number;
  /** How many of them a decryption takes. */
  threshold: number;
}

export const sizeReaders = { bits: integer(), allowWeak: boolean, ...longCall<SearchProgress>() };
export const trusteeReaders = { ...sizeReaders, trustees: integer(), threshold: integer() };

/** The length of each prime, and for a subgroup key that of its factor. */
export async function checkSize(
  variant: string,
  s: number,
  { bits = 3072, allowWeak = false }: SizeOptions,
): Promise<{ bits: number; factorBits: number | undefined }> {
  return {
    bits: bits / 2,
    factorBits: await callHere("paillier_check_shape", variant, bits, s, allowWeak),
  };
}

export async function generateKey(
  variant: string,
  s: number,
  options: SizeOptions,
): Promise<Bytes> {
  const search = { ...(await checkSize(variant, s, options)), safe: false };
  const primeBytes = Math.ceil(search.bits / 8);
  const found = await findPrimes({ ...search, count: 2 }, options);
  try {
    // A third of all pairs have gcd(p - 1, q - 1) above 2. Each new prime is tried with every earlier one.
    for (
      ;
      ;
      found.push(...(await findPrimes({ ...search, count: 1 }, { signal: options.signal })))
    ) {
      for (const pair of found.slice(0, -1).map((earlier) => [earlier, found.at(-1) as Bytes])) {
        const factors = search.factorBits ? pair.map((bytes) => bytes.subarray(primeBytes)) : [];
        const list = joinList([...pair.map((bytes) => bytes.subarray(0, primeBytes)), ...factors]);
        const key = await run(call("paillier_generate", variant, s, list)).finally(() =>
          list.fill(0),
        );
        if (key) return key as Bytes;
      }
    }
  } finally {
    for (const prime of found) prime.fill(0);
  }
}

/** Each trustee's share. A purpose makes an election's key. */
export async function dealShares(
  s: number,
  purpose: Bytes,
  options: Partial<TrusteeOptions>,
): Promise<Bytes[]> {
  const [trustees, threshold] = [
    required(options.trustees, "trustees"),
    required(options.threshold, "threshold"),
  ];
  const { bits } = await checkSize("threshold", s, options);
  await callHere("threshold_check", trustees, threshold);
  const [p, q] = (await findPrimes({ count: 2, bits, safe: true }, options)) as [Bytes, Bytes];
  try {
    return splitList(await run(call("threshold_deal", s, p, q, trustees, threshold, purpose)));
  } finally {
    p.fill(0);
    q.fill(0);
  }
}
