/** Cramer-Shoup, from docs/formats.md. */

import { readContainer, transcript } from "./container.js";
import * as envelope from "./envelope.js";
import { combine, groups, same } from "./groups.js";
import { toBigint } from "./numbers.js";

const ELEMENT_PREFIX = Buffer.from("TDCS\x01");

export function readKey(der) {
  const { fields } = readContainer(der);
  const group = groups[fields[1].toString()];
  const [g1, g2, c, d, h] = fields.slice(2, 7).map(group.decode);
  const fingerprint = transcript("trapdoor cramer-shoup public key", ...fields.slice(0, 7));
  const secrets = fields.slice(7).map(toBigint);
  return { variant: fields[0].toString(), group, g1, g2, c, d, h, secrets, fingerprint };
}

const join = ({ group }, elements) => Buffer.concat(elements.map(group.encode));

function split({ group }, bytes) {
  const at = (index) => bytes.subarray(index * group.bytes, (index + 1) * group.bytes);
  return Array.from({ length: bytes.length / group.bytes }, (_, index) => group.decode(at(index)));
}

export function alpha(key, label, elements) {
  const half = (index) =>
    transcript("trapdoor cramer-shoup alpha", key.fingerprint, label, join(key, elements), [index]);
  return toBigint(Buffer.concat([half(0), half(1)])) % key.group.q;
}

/** The v that the key's owner expects, and the h^r that it finds, for any u1 and u2. */
export function expected({ variant, group, secrets }, u1, u2, a) {
  if (variant === "original" || variant === "standard") {
    const [x1, x2, y1, y2, z1, z2 = 0n] = secrets;
    const v = combine(group, [u1, x1 + a * y1], [u2, x2 + a * y2]);
    return { v, mask: combine(group, [u1, z1], [u2, z2]), consistent: true };
  }
  const [first, x, y, z] = secrets;
  const v = group.times(u1, x + a * y);
  if (variant === "efficient")
    return { v, mask: group.times(u1, z), consistent: same(group, group.times(u1, first), u2) };
  const mask = group.times(u2, z);
  const product = group.add(group.times(u1, first), mask);
  return { v, mask, consistent: same(group, product, group.identity) };
}

function withTag(key, r, label, elements) {
  return [...elements, combine(key.group, [key.c, r], [key.d, r * alpha(key, label, elements)])];
}

function unmask(key, label, elements) {
  const a = alpha(key, label, elements.slice(0, -1));
  const { v, mask, consistent } = expected(key, elements[0], elements[1], a);
  if (!consistent || !same(key.group, v, elements.at(-1))) throw new Error("rejected");
  return mask;
}

/** A hybrid ciphertext with these three elements, sealed under this mask. */
export function assemble(key, elements, mask, message, label = "") {
  const head = envelope.header(2, join(key, elements));
  const secret = envelope.sessionKey(key.group.encode(mask), key.fingerprint, head, label);
  return Buffer.concat([head, envelope.seal(secret, message)]);
}

export function encrypt(key, r, message, label = "") {
  const [u1, u2, mask] = [key.g1, key.g2, key.h].map((base) => key.group.times(base, r));
  return assemble(key, withTag(key, r, label, [u1, u2]), mask, message, label);
}

export function decrypt(key, ciphertext, label = "") {
  const { head, encapsulation, body } = envelope.parse(ciphertext, 2);
  const mask = key.group.encode(unmask(key, label, split(key, encapsulation)));
  return envelope.open(envelope.sessionKey(mask, key.fingerprint, head, label), body);
}

export function encryptElement(key, r, element, label = "") {
  const [u1, u2, mask] = [key.g1, key.g2, key.h].map((base) => key.group.times(base, r));
  const e = key.group.add(mask, key.group.decode(element));
  return Buffer.concat([ELEMENT_PREFIX, join(key, withTag(key, r, label, [u1, u2, e]))]);
}

/** Whether e is h^r times this element. */
export function holdsElement(key, ciphertext, element, label = "") {
  const bytes = Buffer.from(ciphertext);
  const elements = split(key, bytes.subarray(5));
  const e = key.group.add(unmask(key, label, elements), key.group.decode(element));
  return bytes.subarray(0, 5).equals(ELEMENT_PREFIX) && same(key.group, e, elements[2]);
}
