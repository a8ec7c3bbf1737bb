/** Non-negative BigInts as big-endian bytes. No step here branches on a digit, but BigInt promises nothing. */

import type { Bytes } from "./bytes.js";

export function bitLength(value: bigint): number {
  return value.toString(2).length;
}

/** In `length` bytes, which must hold it, or else in as few as do. */
export function bigintToBytes(value: bigint, length?: number): Bytes {
  const hex = value.toString(16);
  const bytes = new Uint8Array(length ?? Math.ceil(hex.length / 2));
  const digit = (index: number): number => {
    const code = hex.charCodeAt(index);
    return (code & 15) + 9 * (code >> 6);
  };
  for (let index = bytes.length - 1, end = hex.length; end > 0; index--, end -= 2) {
    bytes[index] = (digit(end - 2) << 4) | digit(end - 1);
  }
  return bytes;
}

export function bytesToBigint(bytes: Uint8Array): bigint {
  // Shifting takes quadratic time, but parsing text has a high fixed cost.
  if (bytes.length <= 24) return bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const codes = new Uint8Array(2 * bytes.length);
  const code = (digit: number): number => digit + 48 + (((9 - digit) >> 31) & 39);
  bytes.forEach((byte, index) => {
    codes[2 * index] = code(byte >> 4);
    codes[2 * index + 1] = code(byte & 15);
  });
  return BigInt(`0x${new TextDecoder().decode(codes)}`);
}
