/** A ciphertext's record: its scale, its bound and its number. */

import { type Format, MAX_DECIMALS } from "../shared/amount.js";
import { bigintToBytes, bytesToBigint } from "../shared/bigint.js";
import type { Bytes } from "../shared/bytes.js";
import { decodeRecord, encodeRecord, malformed, type RecordType } from "../shared/record.js";
import type { Space } from "./space.js";

/** Beyond the exponent of any product of doubles that a key can hold. */
export const MAX_HEXITS = 4096;

export interface Stored {
  format: Format;
  number: Bytes;
}

export function encodeCiphertext(space: Space, format: Format, number: Bytes): Bytes {
  return encodeRecord("ciphertext", space.fingerprint, [...formatFields(format), number]);
}

export function decodeCiphertext(space: Space, record: Uint8Array): Stored {
  const [scale, bound, number, extra] = decodeRecord("ciphertext", space.fingerprint, record);
  if (number?.length !== space.cipherBytes || extra) throw malformed("ciphertext");
  return { format: readFormatFields("ciphertext", scale, bound), number };
}

export function formatFields({ decimals, hexits, bound }: Format): Bytes[] {
  return [Uint8Array.of(decimals >> 8, decimals, hexits >> 8, hexits), bigintToBytes(bound)];
}

export function readFormatFields(
  type: RecordType,
  scale: Bytes | undefined,
  bound: Bytes | undefined,
): Format {
  if (scale?.length !== 4) throw malformed(type);
  const [a = 0, b = 0, c = 0, d = 0] = scale;
  const [decimals, hexits] = [(a << 8) | b, ((c << 24) >> 16) | d];
  if (decimals > MAX_DECIMALS || Math.abs(hexits) > MAX_HEXITS) throw malformed(type);
  return { decimals, hexits, bound: readMinimal(type, bound) };
}

/** A number with no leading zero byte. */
export function readMinimal(type: RecordType, field: Bytes | undefined): bigint {
  if (!field || (field[0] === 0 && field.length > 1)) throw malformed(type);
  return bytesToBigint(field);
}
