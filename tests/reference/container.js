/** The transcript hash and the key container, from docs/formats.md. */

import { createHash } from "node:crypto";
import { toBigint, toBytes } from "./numbers.js";

export function transcript(...fields) {
  const hash = createHash("sha256");
  for (const field of fields.map((each) => Buffer.from(each)))
    hash.update(toBytes(field.length, 8)).update(field);
  return hash.digest();
}

/** The contents of each DER element in turn. */
function elements(der) {
  const found = [];
  for (let at = 0; at < der.length; ) {
    const extra = der[at + 1] < 128 ? 0 : der[at + 1] - 128;
    const start = at + 2 + extra;
    at = start + (extra ? Number(toBigint(der.subarray(at + 2, start))) : der[at + 1]);
    found.push(der.subarray(start, at));
  }
  return found;
}

export function element(tag, ...contents) {
  const body = Buffer.concat(contents.map((each) => Buffer.from(each)));
  const digits = toBytes(body.length, Math.ceil(body.length.toString(16).length / 2));
  return Buffer.concat([
    Buffer.from(body.length < 128 ? [tag] : [tag, 128 + digits.length]),
    digits,
    body,
  ]);
}

export function readContainer(der) {
  const [kind, version, list, checksum] = elements(elements(Buffer.from(der))[0]);
  const fields = elements(list);
  if (toBigint(version) !== 1n || !transcript(kind, ...fields).equals(checksum))
    throw new Error("bad key");
  return { kind: kind.toString(), fields };
}

export function writeContainer(kind, fields, version = 1) {
  const list = element(0x30, ...fields.map((field) => element(4, field)));
  return element(
    0x30,
    element(12, kind),
    element(2, [version]),
    list,
    element(4, transcript(kind, ...fields)),
  );
}
