/** Numbers as people have them, and the declared scale and bound that make them exact integers. */

import { here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { bigintToBytes, bitLength, bytesToBigint } from "./bigint.js";
import { type Bytes, concat } from "./bytes.js";
import { integer, invalid } from "./options.js";

/** A bigint, a safe integer, or a decimal string such as `"-19.99"`. */
export type Amount = bigint | number | string;

export interface AmountOptions {
  /** How many digits may follow the point: from 0, the default, to 300. */
  decimals?: number | undefined;
  /** The largest size that the number may have, whatever its sign. It is public. */
  bound?: Amount | undefined;
}

/** An integer m of size at most `bound` stands for m / (10^decimals 16^hexits). */
export interface Format {
  readonly decimals: number;
  /** Not zero only for what python-paillier made. */
  readonly hexits: number;
  readonly bound: bigint;
}

/** The plaintexts of a key. */
export interface Range {
  readonly modulus: bigint;
  /** The largest bound. As in python-paillier, the middle third of the residues stays unused. */
  readonly capacity: bigint;
  readonly plainBytes: number;
}

export const MAX_DECIMALS = 300;
export const VALUE_BOUND = 1n << 128n;
export const WEIGHT_BOUND = 1n << 64n;
/** Above the digits of any plaintext. */
const MAX_DIGITS = 10_000;

export const amountReaders = { decimals: integer(0, MAX_DECIMALS), bound: amount };

export function amount(value: unknown, name: string): Amount {
  if (typeof value === "bigint" || typeof value === "string" || typeof value === "number")
    return value;
  throw invalid(name, "a bigint, a safe integer or a decimal string", value);
}

export function rangeOf(modulus: bigint): Range {
  return { modulus, capacity: modulus / 3n - 1n, plainBytes: Math.ceil(bitLength(modulus) / 8) };
}

/** The value times 10^decimals. Messages never quote it, since it may be a secret. */
export function scale(input: unknown, name: string, decimals: number): bigint {
  const value = amount(input, name);
  const refuse = (reason: string): TrapdoorError =>
    new TrapdoorError("INVALID_ARGUMENT", `${name} ${reason}`);
  if (typeof value === "number" && !Number.isSafeInteger(value)) {
    throw refuse(
      Number.isFinite(value)
        ? 'is a number but not a safe integer, so it may have been rounded. Pass a string such as "19.99" with { decimals }, or a bigint.'
        : "is NaN or infinite.",
    );
  }
  if (typeof value !== "string")
    return decimals ? BigInt(value) * 10n ** BigInt(decimals) : BigInt(value);
  if (value.length > MAX_DIGITS)
    throw new TrapdoorError("LIMIT_EXCEEDED", `${name} may have at most ${MAX_DIGITS} characters.`);
  const [, sign, whole = "", fraction = ""] = /^([+-]?)(\d*)(?:\.(\d*))?$/.exec(value.trim()) ?? [];
  if (!whole && !fraction) {
    throw refuse(
      'is not a plain decimal such as "-1234.5". Leave out commas, units and exponents.',
    );
  }
  if (/[^0]/.test(fraction.slice(decimals))) {
    throw refuse(
      `has more than ${decimals} digits after the point. Declare them with { decimals }: nothing is rounded.`,
    );
  }
  return BigInt(`${sign}0${whole}${fraction.slice(0, decimals).padEnd(decimals, "0")}`);
}

/** The format that a caller declares. `fallback` bounds the scaled value. */
export function declare({ decimals = 0, bound }: AmountOptions, fallback: bigint): Format {
  const scaled = bound === undefined ? fallback : scale(bound, "bound", decimals);
  if (scaled < 0n)
    throw new TrapdoorError("INVALID_ARGUMENT", "bound is a size, so it cannot be negative.");
  return { decimals, hexits: 0, bound: scaled };
}

/** The integer that stands for a value of a declared format. */
export function readAmount(value: unknown, name: string, { decimals, bound }: Format): bigint {
  const scaled = scale(value, name, decimals);
  if (scaled >= -bound && scaled <= bound) return scaled;
  throw new TrapdoorError(
    "OVERFLOW",
    `${name} is beyond its declared bound. Pass a larger { bound }.`,
  );
}

/** Refuses a format whose values could wrap round. */
export function withinRange(range: Range, format: Format): Format {
  if (format.decimals > MAX_DECIMALS) {
    throw new TrapdoorError(
      "OVERFLOW",
      `The result would have more than ${MAX_DECIMALS} decimals.`,
    );
  }
  if (format.bound <= range.capacity) return format;
  throw new TrapdoorError(
    "OVERFLOW",
    `By the declared bounds a value could take ${bitLength(format.bound)} bits, which this key cannot hold. Declare smaller bounds or fewer decimals, or use a larger key.`,
  );
}

/** What an integer of one format is multiplied by, to stand for the same value in a finer one. */
export function factorBetween(from: Format, to: Omit<Format, "bound">): bigint {
  return (10n ** BigInt(to.decimals - from.decimals)) << BigInt(4 * (to.hexits - from.hexits));
}

export function sameScale(x: Format, y: Format): boolean {
  return x.decimals === y.decimals && x.hexits === y.hexits;
}

/** The format of a sum or a difference. */
export function sumFormat(x: Format, y: Format): Format {
  if (sameScale(x, y)) return { decimals: x.decimals, hexits: x.hexits, bound: x.bound + y.bound };
  const finer = {
    decimals: Math.max(x.decimals, y.decimals),
    hexits: Math.max(x.hexits, y.hexits),
  };
  return { ...finer, bound: x.bound * factorBetween(x, finer) + y.bound * factorBetween(y, finer) };
}

export function productFormat(x: Format, y: Format): Format {
  return {
    decimals: x.decimals + y.decimals,
    hexits: x.hexits + y.hexits,
    bound: x.bound * y.bound,
  };
}

/** The format's bound on the value itself, rounded up. */
export function wholeBound({ decimals, hexits, bound }: Format): bigint {
  const unit = 10n ** BigInt(decimals);
  return -(-((bound + unit - 1n) / unit) >> BigInt(4 * hexits));
}

export function encodePlaintext({ modulus, plainBytes }: Range, value: bigint): Bytes {
  return bigintToBytes(value < 0n ? value + modulus : value, plainBytes);
}

/** Laid end to end. */
export function encodePlaintexts(range: Range, values: readonly bigint[]): Bytes {
  return concat(values.map((value) => encodePlaintext(range, value)));
}

/** Decryption returns m + bound, which is never negative. */
export function decodePlaintext(shifted: Bytes, bound: bigint): bigint {
  const value = bytesToBigint(shifted) - bound;
  shifted.fill(0);
  return value;
}

/** Every failure that depends on a plaintext has the same code and message. */
export function requirePlaintext(condition: boolean): void {
  if (!condition) here().call("paillier_fail");
}

/** Turns decrypted integers into what a call returns. Making one may refuse the format. */
export type Output<T> = (format: Format) => (scaled: bigint) => T;

export const asInteger: Output<bigint> = ({ decimals, hexits }) => {
  if (decimals > 0) {
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      "The value has decimals, which a bigint cannot hold. Use the call that ends in Decimal, such as decryptDecimal.",
    );
  }
  return (scaled) => {
    requirePlaintext(hexits <= 0 || BigInt.asUintN(4 * hexits, scaled) === 0n);
    return scaled >> BigInt(4 * hexits);
  };
};

/** Exact. It has the declared decimals, and more only where a base-16 fraction needs them. */
export const asDecimal: Output<string> = ({ decimals, hexits }) => {
  const extra = Math.max(0, 4 * hexits);
  const factor = hexits > 0 ? 5n ** BigInt(extra) : 1n << BigInt(-4 * hexits);
  return (scaled) => {
    const digits = ((scaled < 0n ? -scaled : scaled) * factor)
      .toString()
      .padStart(decimals + extra + 1, "0");
    const point = digits.length - decimals - extra;
    const fraction =
      digits.slice(point, point + decimals) + digits.slice(point + decimals).replace(/0+$/, "");
    return `${scaled < 0n ? "-" : ""}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
  };
};
