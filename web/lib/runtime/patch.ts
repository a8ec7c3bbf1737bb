/** Applies a patch of ours, in the uncompressed format of the bsdiff crate. */

import type { Bytes } from "../shared/bytes.js";

/** A step starts with three 64-bit numbers, little-endian, each with its sign in the top bit. */
const STEP_BYTES = 24;

/** Each step has bytes to add to the old ones, then new bytes, and then moves within the old ones. */
export function applyPatch(old: Bytes, patch: Bytes): Bytes {
  const [view, result] = [new DataView(patch.buffer), new Uint8Array(patch.length)];
  const numberAt = (at: number): number =>
    view.getUint32(at, true) * (view.getInt8(at + 7) < 0 ? -1 : 1);
  let [length, source] = [0, 0];
  for (let at = 0; at < patch.length; ) {
    const [added, fresh, move] = [numberAt(at), numberAt(at + 8), numberAt(at + 16)];
    at += STEP_BYTES;
    result.set(patch.subarray(at, at + added + fresh), length);
    for (let index = 0; index < added; index++) {
      (result[length + index] as number) += old[source + index] as number;
    }
    at += added + fresh;
    length += added + fresh;
    source += added + move;
  }
  return result.subarray(0, length);
}
