/** Bytes on their way into and out of the page. */

import { button } from "./blocks.js";
import { h } from "./dom.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export async function bytesOf(blob: Blob): Promise<Bytes> {
  return new Uint8Array(await blob.arrayBuffer());
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Bytes {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    throw new Error("This is not base64. Paste the whole text, with nothing around it.");
  }
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A copy with one byte inverted. */
export function flipped(bytes: Uint8Array, position: number): Bytes {
  return Uint8Array.from(bytes, (byte, at) => (at === position ? byte ^ 0xff : byte));
}

/** A few of a ciphertext's bytes, from past the header that all of its kind share. */
export function glimpse(bytes: Uint8Array): string {
  return `${toHex(bytes.subarray(200, 208))}…`;
}

export function downloadButton(
  label: string,
  name: string,
  content: () => BlobPart | Promise<BlobPart>,
): HTMLButtonElement {
  async function save(): Promise<void> {
    const href = URL.createObjectURL(
      new Blob([await content()], { type: "application/octet-stream" }),
    );
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return button(label, save, "small");
}
