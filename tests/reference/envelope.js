/** The envelope, from docs/formats.md, on Node's own HKDF and ChaCha20-Poly1305. */

import { createCipheriv, createDecipheriv, hkdfSync } from "node:crypto";
import { transcript } from "./container.js";
import { toBytes } from "./numbers.js";

const CHUNK = 65_536;

export function header(scheme, encapsulation) {
  return Buffer.concat([
    Buffer.from("TDOR"),
    Buffer.from([1, scheme]),
    toBytes(encapsulation.length, 2),
    encapsulation,
  ]);
}

export function parse(ciphertext, scheme) {
  const bytes = Buffer.from(ciphertext);
  const end = 8 + bytes.readUInt16BE(6);
  const encapsulation = bytes.subarray(8, end);
  if (!header(scheme, encapsulation).equals(bytes.subarray(0, end))) throw new Error("bad header");
  return { head: bytes.subarray(0, end), encapsulation, body: bytes.subarray(end) };
}

export function sessionKey(secret, fingerprint, head, label) {
  return Buffer.from(
    hkdfSync("sha256", secret, "", transcript("trapdoor envelope", fingerprint, head, label), 32),
  );
}

const nonce = (position, last) =>
  Buffer.concat([Buffer.alloc(7), toBytes(position, 4), Buffer.from([last ? 1 : 0])]);

function eachChunk(bytes, size, step) {
  const count = Math.max(1, Math.ceil(bytes.length / size));
  const chunk = (index) =>
    step(bytes.subarray(index * size, (index + 1) * size), index, index === count - 1);
  return Buffer.concat(Array.from({ length: count }, (_, index) => chunk(index)));
}

export function sealChunk(key, chunk, position, last) {
  const cipher = createCipheriv("chacha20-poly1305", key, nonce(position, last), {
    authTagLength: 16,
  });
  return Buffer.concat([cipher.update(chunk), cipher.final(), cipher.getAuthTag()]);
}

export function seal(key, message) {
  return eachChunk(Buffer.from(message), CHUNK, (chunk, position, last) =>
    sealChunk(key, chunk, position, last),
  );
}

export function open(key, body) {
  return eachChunk(body, CHUNK + 16, (chunk, position, last) => {
    const cipher = createDecipheriv("chacha20-poly1305", key, nonce(position, last), {
      authTagLength: 16,
    });
    cipher.setAuthTag(chunk.subarray(-16));
    return Buffer.concat([cipher.update(chunk.subarray(0, -16)), cipher.final()]);
  });
}
