/** Records: the versioned lists of fields that ciphertexts, parts and rows are stored as. */

import { here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import type { Bytes } from "./bytes.js";
import { joinList, viewList } from "./list.js";

const TYPES = { ciphertext: 1, vector: 2, part: 4, ballot: 6, row: 7, result: 8 };

/** Above the longest record that any key makes. */
export const MAX_RECORD_BYTES = 1 << 26;

export type RecordType = keyof typeof TYPES;

export function encodeRecord(type: RecordType, fingerprint: Bytes, fields: Uint8Array[]): Bytes {
  return here().call("record_encode", TYPES[type], fingerprint, joinList(fields));
}

export function decodeRecord(type: RecordType, fingerprint: Bytes, record: Uint8Array): Bytes[] {
  return viewList(here().call("record_decode", TYPES[type], fingerprint, record));
}

export function malformed(type: RecordType): TrapdoorError {
  return new TrapdoorError("INVALID_CIPHERTEXT", `The ${type} has fields that no ${type} has.`);
}

/** SHA-256 over a purpose and fields, each framed by its length. */
export function transcriptHash(purpose: string, ...fields: Uint8Array[]): Bytes {
  return here().call("transcript_hash", purpose, joinList(fields));
}
