/** Keys of other libraries, on their way in and out. */

import { TrapdoorError } from "../runtime/errors.js";
import { bigintToBytes } from "../shared/bigint.js";
import type { Bytes } from "../shared/bytes.js";
import { describeJson, type JsonKey, keyError } from "../shared/key-input.js";
import { joinList } from "../shared/list.js";
import { readPheKey } from "./phe.js";
import type { Space } from "./space.js";

/** paillier-bigint's public key. */
export interface PublicNumbers {
  n: bigint;
  g: bigint;
}

/** paillier-bigint's private key. */
export interface PrivateNumbers {
  lambda: bigint;
  mu: bigint;
  publicKey: PublicNumbers;
  p?: bigint | undefined;
  q?: bigint | undefined;
}

export function publicNumbers({ n, g, s, variant }: Space): PublicNumbers {
  if (s === 1 && variant !== "subgroup") return { n, g };
  throw new TrapdoorError(
    "INVALID_KEY",
    "paillier-bigint has neither subgroup keys nor s above 1. Use a standard key with s = 1.",
  );
}

/** The list that `paillier_from_numbers` takes. */
export function readForeignKey(key: JsonKey, secret: boolean): Bytes {
  const expected = secret ? "a paillier private key" : "a paillier public key";
  const isNumbers = key.kty === undefined && ("n" in key || "lambda" in key);
  if (key.kty !== "DAJ" && !isNumbers) throw keyError(expected, describeJson(key));
  const numbers = isNumbers ? readNumbers(key, expected) : readPheKey(key, expected);
  const list = joinList(numbers);
  for (const number of numbers) number.fill(0);
  if (numbers.length > 2 === secret) return list;
  list.fill(0);
  throw keyError(
    expected,
    secret ? "a public key" : "a private key (its public half is privateKey.publicKey)",
  );
}

function readNumbers(key: JsonKey, expected: string): Bytes[] {
  const number = (holder: unknown, name: string): Bytes => {
    const found = (holder as JsonKey | undefined)?.[name];
    // JSON has no bigint, so people store these keys with strings of digits.
    const value =
      typeof found === "string" && /^(\d{1,10000}|0x[\da-f]{1,8192})$/i.test(found)
        ? BigInt(found)
        : found;
    if (typeof value === "bigint" && value > 0n && value >> 32768n === 0n)
      return bigintToBytes(value);
    throw keyError(
      expected,
      `an object whose "${name}" is not a positive bigint or a string of its digits, or is too long`,
    );
  };
  const publicKey = "lambda" in key ? key.publicKey : key;
  const numbers = [number(publicKey, "n"), number(publicKey, "g")];
  if (!("lambda" in key)) return numbers;
  const primes = [
    ["p", "q"],
    ["_p", "_q"],
  ].find((names) => names.every((name) => key[name]));
  return [...numbers, ...(primes ?? ["lambda"]).map((name) => number(key, name))];
}
