/** Signed integers side by side in one plaintext, as its digits in base 2^width. */

import { type Range, requirePlaintext } from "../shared/amount.js";
import { bitLength } from "../shared/bigint.js";

export interface Slots {
  width: number;
  perPlaintext: number;
}

/** For digits of size up to `limit`, which must be within the range's capacity. */
export function slotsFor({ capacity }: Range, limit: bigint): Slots {
  const width = bitLength(limit) + 1;
  return { width, perPlaintext: Math.max(1, Math.floor(bitLength(capacity) / width)) };
}

export function pack(digits: readonly bigint[], width: number): bigint {
  return digits.reduceRight((packed, digit) => (packed << BigInt(width)) + digit, 0n);
}

/** The bound on a plaintext whose `count` digits are each within `bound`. */
export function packedBound(count: number, width: number, bound: bigint): bigint {
  return pack(new Array<bigint>(count).fill(bound), width);
}

/** Requires a plaintext within {@link packedBound}, so that nothing is left over. */
export function unpack(packed: bigint, count: number, width: number, bound: bigint): bigint[] {
  let rest = packed;
  const digits = Array.from({ length: count }, () => {
    const digit = BigInt.asIntN(width, rest);
    rest = (rest - digit) >> BigInt(width);
    return digit;
  });
  requirePlaintext(digits.every((digit) => digit >= -bound && digit <= bound));
  return digits;
}
