/** Records, and the hash onto a range, from docs/formats.md. */

import { createHash } from "node:crypto";
import { transcript } from "./container.js";
import { bitLength, toBigint, toBytes } from "./numbers.js";

export const TYPES = {
  ciphertext: 1,
  vector: 2,
  signature: 3,
  part: 4,
  proof: 5,
  ballot: 6,
  row: 7,
  result: 8,
};
const CHECKED = ["ciphertext", "vector", "row"];

export function writeRecord(type, fingerprint, fields, version = 1) {
  const framed = fields.flatMap((field) => [toBytes(field.length, 2), Buffer.from(field)]);
  const body = Buffer.concat([
    Buffer.from("TDRC"),
    Buffer.from([version, TYPES[type]]),
    fingerprint,
    ...framed,
  ]);
  return CHECKED.includes(type)
    ? Buffer.concat([body, transcript("trapdoor record", body).subarray(0, 8)])
    : body;
}

export function readRecord(type, fingerprint, record) {
  const [bytes, fields] = [Buffer.from(record), []];
  for (
    let at = 38;
    at < bytes.length - (CHECKED.includes(type) ? 8 : 0);
    at += 2 + fields.at(-1).length
  ) {
    fields.push(bytes.subarray(at + 2, at + 2 + bytes.readUInt16BE(at)));
  }
  if (!writeRecord(type, fingerprint, fields).equals(bytes)) throw new Error("bad record");
  return fields;
}

/** A number modulo `modulus`, in as many bytes as that takes. */
export const fixed = (value, modulus) => toBytes(value, Math.ceil(bitLength(modulus) / 8));

export const minimal = (value) => fixed(value, value);

export function below(digest, modulus) {
  const block = (_, index) =>
    createHash("sha256").update(digest).update(toBytes(index, 4)).digest();
  return (
    toBigint(
      Buffer.concat(Array.from({ length: Math.ceil((bitLength(modulus) + 128) / 256) }, block)),
    ) % modulus
  );
}
