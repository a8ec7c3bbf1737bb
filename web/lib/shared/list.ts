/** Lists of byte strings, as they cross to and from Rust: each follows its 32-bit length. */

import type { Bytes } from "./bytes.js";

export function joinList(items: readonly Uint8Array[]): Bytes {
  const list = new Uint8Array(items.reduce((sum, item) => sum + 4 + item.length, 0));
  const view = new DataView(list.buffer);
  let offset = 0;
  for (const item of items) {
    view.setUint32(offset, item.length, true);
    list.set(item, offset + 4);
    offset += 4 + item.length;
  }
  return list;
}

/** The items, as views of the list. */
export function viewList(list: Bytes): Bytes[] {
  const view = new DataView(list.buffer, list.byteOffset);
  const items: Bytes[] = [];
  for (let offset = 0; offset < list.length; ) {
    const end = offset + 4 + view.getUint32(offset, true);
    items.push(list.subarray(offset + 4, end));
    offset = end;
  }
  return items;
}

/** Copies the items out, and wipes the list, which may hold secrets. */
export function splitList(list: Bytes): Bytes[] {
  const items = viewList(list).map((item) => item.slice());
  list.fill(0);
  return items;
}
