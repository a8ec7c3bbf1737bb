/** Users' data as bytes. */

import { TrapdoorError } from "../runtime/errors.js";
import { invalid } from "./options.js";

/** A string (taken as UTF-8), an ArrayBuffer or any view of one. */
export type Data = string | ArrayBufferLike | ArrayBufferView;

/** A Uint8Array with an ArrayBuffer of its own. @useDeclaredType */
export type Bytes = ReturnType<Uint8Array["slice"]>;

const SLAB_BYTES = 1 << 18;

/** A view of a buffer or of another view, from whichever realm. */
export function bytesOrUndefined(value: unknown, name: string): Uint8Array | undefined {
  try {
    if (ArrayBuffer.isView(value))
      return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    const isBuffer =
      typeof value === "object" &&
      value !== null &&
      "byteLength" in value &&
      /ArrayBuffer]$/.test(Object.prototype.toString.call(value));
    return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
  } catch (cause) {
    const message = `The buffer of ${name} is detached: it was transferred elsewhere.`;
    throw new TrapdoorError("INVALID_ARGUMENT", message, { cause });
  }
}

/** The bytes of `value`, which may still be the caller's: copy them before the first `await`. */
export function viewData(
  value: unknown,
  name: string,
  maxBytes = Number.POSITIVE_INFINITY,
  remedy = "",
): Uint8Array {
  const check = (length: number): void => {
    if (length <= maxBytes) return;
    throw new TrapdoorError(
      "LIMIT_EXCEEDED",
      `${name} may have at most ${maxBytes} bytes.${remedy}`,
    );
  };
  if (typeof value === "string") {
    check(value.length);
    if (!value.isWellFormed()) {
      const message = `${name} has a lone surrogate, which UTF-8 cannot hold. Was the string cut inside a character?`;
      throw new TrapdoorError("INVALID_ARGUMENT", message);
    }
  }
  const bytes =
    typeof value === "string" ? new TextEncoder().encode(value) : bytesOrUndefined(value, name);
  if (!bytes) throw invalid(name, "a string, an ArrayBuffer or a view such as Uint8Array", value);
  check(bytes.length);
  return bytes;
}

export function concat(pieces: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

/** Makes copies of many items. Short ones share a buffer, which is far quicker. */
export function copier(): (bytes: Uint8Array) => Bytes {
  let [slab, used] = [new Uint8Array(), 0];
  return (bytes) => {
    if (bytes.length > SLAB_BYTES / 8) return bytes.slice();
    if (used + bytes.length > slab.length)
      [slab, used] = [new Uint8Array(Math.min(SLAB_BYTES, 4 * slab.length + bytes.length)), 0];
    slab.set(bytes, used);
    used += bytes.length;
    return slab.subarray(used - bytes.length, used);
  };
}

/** The list with each buffer or view replaced by a copy. */
export function copyBuffers(items: readonly unknown[], name: string): unknown[] {
  const copy = copier();
  return items.map((item) => {
    const bytes = bytesOrUndefined(item, name);
    return bytes ? copy(bytes) : item;
  });
}

/** Cuts bytes into pieces of one length. */
export function cut(bytes: Bytes, length: number): Bytes[] {
  return Array.from({ length: bytes.length / length }, (_, index) =>
    bytes.slice(index * length, (index + 1) * length),
  );
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
