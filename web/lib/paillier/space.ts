/** What the bookkeeping around ciphertexts needs to know of a public key. */

import { briefLimit, here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Range, rangeOf } from "../shared/amount.js";
import { bigintToBytes, bitLength, bytesToBigint } from "../shared/bigint.js";
import { type Bytes, toHex } from "../shared/bytes.js";
import { splitList } from "../shared/list.js";
import { invalid } from "../shared/options.js";

export type Variant = "standard" | "subgroup" | "threshold";

export interface Space extends Range {
  /** The public key's encoding. */
  readonly key: Bytes;
  readonly fingerprint: Bytes;
  /** The fingerprint in hex. */
  readonly id: string;
  readonly variant: string;
  readonly n: bigint;
  readonly g: bigint;
  readonly s: number;
  readonly bits: number;
  /** n^(s+1). */
  readonly cipherModulus: bigint;
  readonly cipherBytes: number;
  readonly threshold: number;
  readonly trustees: number;
  /** What an election's key is for. */
  readonly purpose: Bytes;
  /** Whether a decryption takes a few milliseconds at most. */
  readonly brief: boolean;
  /** The same for an encryption, which only a key with h makes so quickly. */
  readonly quickToEncrypt: boolean;
}

export function spaceOf(key: Bytes): Space {
  const fields = splitList(here().call("paillier_describe", key));
  const [n = 0n, s = 0n, g, threshold, trustees] = fields.slice(1, 6).map(bytesToBigint);
  const [cipherModulus, fingerprint] = [n ** (s + 1n), here().call("key_fingerprint", key)];
  const cipherBytes = Math.ceil(bitLength(cipherModulus) / 8);
  return {
    ...rangeOf(n ** s),
    key,
    fingerprint,
    id: toHex(fingerprint),
    variant: new TextDecoder().decode(fields[0]),
    n,
    g: g || n + 1n,
    s: Number(s),
    bits: bitLength(n),
    cipherModulus,
    cipherBytes,
    threshold: Number(threshold),
    trustees: Number(trustees),
    purpose: fields[6] as Bytes,
    brief: cipherBytes <= 768,
    quickToEncrypt:
      cipherBytes <= briefLimit(768, 512) && here().call("key_field", key, 3).length > 0,
  };
}

export function requireSameKey(space: Space, other: Space): void {
  if (space !== other && space.id !== other.id) {
    throw new TrapdoorError("INVALID_CIPHERTEXT", "The ciphertext was made under another key.");
  }
}

/** A bare residue modulo n^s. */
export function readResidue(space: Space, value: unknown, name: string): Bytes {
  if (typeof value !== "bigint") throw invalid(name, "a bigint", value);
  if (value >= 0n && value < space.modulus) return bigintToBytes(value, space.plainBytes);
  throw new TrapdoorError("INVALID_ARGUMENT", `Expected ${name} to be from 0 to n^s - 1.`);
}

/** A bare number modulo n^(s+1). */
export function readNumber(space: Space, value: unknown, name: string): Bytes {
  if (typeof value !== "bigint") throw invalid(name, "a bigint", value);
  if (value >= 0n && value < space.cipherModulus) return bigintToBytes(value, space.cipherBytes);
  throw new TrapdoorError(
    "INVALID_CIPHERTEXT",
    `${name} is out of range for this key. Was it made under another?`,
  );
}
