/** python-paillier's JSON. Its numbers are a mantissa times 16^e, and its g is always n + 1. */

import { here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Amount, type Format, scale, VALUE_BOUND } from "../shared/amount.js";
import { bigintToBytes, bytesToBigint } from "../shared/bigint.js";
import type { Bytes } from "../shared/bytes.js";
import { type JsonKey, keyError } from "../shared/key-input.js";
import { MAX_HEXITS, type Stored } from "./formats.js";
import { readNumber, type Space } from "./space.js";

function requireCompatible({ variant, s, g, n }: Space): void {
  const reason =
    (variant === "subgroup" && "is a subgroup key") ||
    (s > 1 && "has s above 1") ||
    (g !== n + 1n && "has a g other than n + 1");
  if (!reason) return;
  throw new TrapdoorError(
    "INVALID_KEY",
    `python-paillier would get wrong numbers with this key, which ${reason}. Use a standard key with s = 1.`,
  );
}

export function phePublicKey(space: Space): JsonKey {
  requireCompatible(space);
  const n = here().call("base64_encode", bigintToBytes(space.n));
  return { kty: "DAJ", alg: "PAI-GN1", key_ops: ["encrypt"], n, kid: space.id };
}

export function phePrivateKey(space: Space, primes: Bytes[]): JsonKey {
  const [p, q] = primes.map((prime) => here().call("base64_encode", prime));
  return { kty: "DAJ", key_ops: ["decrypt"], p, q, pub: phePublicKey(space), kid: space.id };
}

/** n, an empty g, and for a private key p and q. */
export function readPheKey(key: JsonKey, expected: string): Bytes[] {
  const publicKey = (key.pub ?? key) as JsonKey;
  if (publicKey.alg !== "PAI-GN1")
    throw keyError(expected, 'a python-paillier key whose alg is not "PAI-GN1"');
  const member = (holder: JsonKey, name: string): Bytes => {
    const text = holder[name];
    const bytes =
      typeof text === "string" && text.length < 4096 && here().call("base64_decode", text);
    if (bytes) return bytes as Bytes;
    throw keyError(
      expected,
      `a python-paillier key whose "${name}" is missing, too long or not base64url`,
    );
  };
  return [
    member(publicKey, "n"),
    new Uint8Array(),
    ...(key.pub ? [member(key, "p"), member(key, "q")] : []),
  ];
}

export function pheCiphertext(space: Space, { decimals, hexits }: Format, number: Bytes): string {
  requireCompatible(space);
  if (decimals > 0) {
    throw new TrapdoorError(
      "INVALID_ARGUMENT",
      "python-paillier has no exact form for decimals. Encrypt whole units instead, such as cents with no { decimals }.",
    );
  }
  return JSON.stringify({ v: bytesToBigint(number).toString(), e: -hexits });
}

/** The format carries no bound, so the receiver declares one. */
export function readPheCiphertext(
  space: Space,
  { v, e }: JsonKey,
  bound: Amount | undefined,
  decimals = 0,
): Stored {
  if (
    typeof v !== "string" ||
    !/^\d{1,10000}$/.test(v) ||
    !Number.isInteger(e) ||
    Math.abs(e as number) > MAX_HEXITS
  ) {
    throw new TrapdoorError(
      "INVALID_CIPHERTEXT",
      'Expected python-paillier\'s {"v": "<digits>", "e": <integer>}, with the digits in quotes, but found other JSON.',
    );
  }
  requireCompatible(space);
  const hexits = 0 - (e as number);
  const size =
    bound === undefined ? VALUE_BOUND * 10n ** BigInt(decimals) : scale(bound, "bound", decimals);
  const mantissaBound = (size << BigInt(4 * hexits)) / 10n ** BigInt(decimals);
  if (hexits < 0 && mantissaBound === 0n) {
    throw new TrapdoorError(
      "OVERFLOW",
      "The ciphertext's exponent alone is beyond the bound. Pass a larger { bound }.",
    );
  }
  return {
    format: { decimals: 0, hexits, bound: mantissaBound },
    number: readNumber(space, BigInt(v), "The ciphertext"),
  };
}
