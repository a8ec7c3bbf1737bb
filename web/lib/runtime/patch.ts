/** Applies a patch of ours, in the uncompressed format of the bsdiff crate. */

import type { Bytes } from "../shared/bytes.js";

/** A step starts with three 64-bit numbers, little-endian, each with its sign in the top bit. */
const STEP_BYTES = 24;

/** Each step has bytes to add to the old ones, then new bytes, and then moves within the old ones. */
export function applyPatch(old: Bytes, patch: Bytes): Bytes {
  const view = new DataView(patch.buffer);
  const numberAt = (at: number): number =>
    view.getUint32(at, true) * (view.getInt8(at + 7) < 0 ? -1 : 1);
  const [result, changes] = [new Uint8Array(patch.length), new Uint8Array(patch.length)];
  let length = 0;
  for (let at = 0, source = 0; at < patch.length; ) {
    const added = numberAt(at);
    const total = added + numberAt(at + 8);
    result.set(old.subarray(source, source + added), length);
    source += added + numberAt(at + 16);
    at += STEP_BYTES;
    changes.set(patch.subarray(at, at + total), length);
    at += total;
    length += total;
  }
  // The last step's numbers left room to round up.
  const words = (bytes: Bytes): Int32Array => new Int32Array(bytes.buffer, 0, (length + 3) >> 2);
  addBytes(words(result), words(changes));
  return result.subarray(0, length);
}

/** Adds four bytes at a time, with no carry between them, since this loop starts in the interpreter. */
function addBytes(sums: Int32Array, addends: Int32Array): void {
  for (let index = 0, count = sums.length; index < count; index++) {
    const b = addends[index] as number;
    if (b === 0) continue;
    const a = sums[index] as number;
    sums[index] = ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080);
  }
}
