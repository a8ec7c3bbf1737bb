/** Joins the parts of a build into one module. */

import type { Bytes } from "../shared/bytes.js";

const HEADER_BYTES = 8;
const CODE_SECTION = 10;

interface Cursor {
  bytes: Bytes;
  at: number;
}

/**
 * `base` is a module in which the functions of every other part only trap. Such a part is a list of
 * function bodies as in a code section, and those that it lacks are empty.
 */
export function assemble(base: Bytes, parts: Bytes[]): Bytes {
  if (parts.length === 0) return base;
  const main = { bytes: base, at: HEADER_BYTES };
  while (base[main.at++] !== CODE_SECTION) skip(main);
  const sizeAt = main.at;
  readNumber(main);
  const sizeEnd = main.at;
  const count = readNumber(main);
  const others = parts.map((bytes) => ({ bytes, at: 0 }));
  const module = new Uint8Array(parts.reduce((sum, part) => sum + part.length, base.length));
  let [length, copied] = [0, 0];
  const append = (bytes: Bytes, start: number, end: number): void => {
    module.set(bytes.subarray(start, end), length);
    length += end - start;
  };
  for (let index = 0; index < count; index++) {
    const stub = skip(main);
    for (const other of others) {
      const body = skip(other);
      if (other.at === body + 1) continue;
      append(base, copied, stub);
      append(other.bytes, body, other.at);
      copied = main.at;
    }
  }
  append(base, copied, base.length);
  // Any size from 16 KiB to 2 MiB takes three bytes, so the new one fits in place of the old.
  let size = length - (base.length - main.at) - sizeEnd;
  for (let at = sizeAt; at < sizeEnd; at++, size >>= 7) {
    module[at] = (size & 127) | (at + 1 < sizeEnd ? 128 : 0);
  }
  return module.subarray(0, length);
}

/** Reads a number in LEB128. */
function readNumber(cursor: Cursor): number {
  for (let value = 0, shift = 0; ; shift += 7) {
    const byte = cursor.bytes[cursor.at++] as number;
    value |= (byte & 127) << shift;
    if (!(byte & 128)) return value;
  }
}

/** Passes a length and that many bytes, and returns where they started. */
function skip(cursor: Cursor): number {
  const start = cursor.at;
  const length = readNumber(cursor);
  cursor.at += length;
  return start;
}
