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
