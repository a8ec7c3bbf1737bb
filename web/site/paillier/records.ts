/** A list of ciphertexts is their exports laid end to end, so that two such files can be joined. */

import type { Part } from "../family/anatomy.js";
import { type Bytes, bytesOf } from "../ui/bytes.js";
import { formatCount } from "../ui/format.js";

export const MAX_NUMBERS = 10_000;

/** The parts of the record that starts here, as docs/formats.md has them. */
function recordParts(bytes: Bytes): Part[] {
  const parts = [
    { name: "Format and version", bytes: 6 },
    { name: "Key's fingerprint", bytes: 32 },
  ];
  for (const name of ["Decimal places", "Declared bound", "Encrypted number"]) {
    const [high = 0, low = 0] = bytes.subarray(sizeOf(parts));
    parts.push({ name, bytes: 2 + 256 * high + low });
  }
  return [...parts, { name: "Checksum", bytes: 8 }];
}

function sizeOf(parts: Part[]): number {
  return parts.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** What is not one of our records stays whole, for the library to read or to refuse. */
export async function splitRecords(list: Blob): Promise<Bytes[]> {
  const records: Bytes[] = [];
  for (let rest = await bytesOf(list); rest.length > 0 || records.length === 0; ) {
    if (records.length === MAX_NUMBERS) throw tooManyNumbers();
    const isOurs = String.fromCharCode(...rest.subarray(0, 4)) === "TDRC";
    const length = isOurs ? sizeOf(recordParts(rest)) : rest.length;
    records.push(rest.subarray(0, length));
    rest = rest.subarray(length);
  }
  return records;
}

export function tooManyNumbers(): Error {
  return new Error(`This page takes up to ${formatCount(MAX_NUMBERS, "number")}.`);
}

export async function listParts(list: Blob): Promise<Part[]> {
  const [first, ...others] = (await splitRecords(list)) as [Bytes, ...Bytes[]];
  const rest = {
    name: formatCount(others.length, "more ciphertext"),
    bytes: list.size - first.length,
  };
  return [...recordParts(first), rest];
}
