import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { TrapdoorError } from "trapdoor-wasm";
import { expect } from "vitest";

export const utf8 = (text) => new TextEncoder().encode(text);

export function sampleKey(name) {
  return readFileSync(new URL(`../../web/sample-keys/${name}.pem`, import.meta.url), "utf8");
}

/** Bytes that look random, and are the same for the same seed. */
export function seededBytes(length, seed = "") {
  return new Uint8Array(
    createHash("shake128", { outputLength: length }).update(`${seed}`).digest(),
  );
}

export function seededBigint(bits, seed) {
  return BigInt.asUintN(
    bits,
    BigInt(`0x0${Buffer.from(seededBytes(Math.ceil(bits / 8), seed)).toString("hex")}`),
  );
}

/** Quick on long arrays, where toEqual is not. */
export function expectBytes(found, expected) {
  expect(found).toBeInstanceOf(Uint8Array);
  expect(found.length).toBe(expected.length);
  expect(Buffer.compare(found, expected)).toBe(0);
}

/** Expects a promise to reject, or a function to throw, with a TrapdoorError. Returns the error. */
export async function expectError(failing, code, message = /./) {
  const attempt = async () => (typeof failing === "function" ? failing() : failing);
  const error = await attempt().then(
    () => expect.fail(`Expected ${code}, but the call succeeded.`),
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(TrapdoorError);
  expect(error.code, error.message).toMatch(code);
  expect(error.message).toMatch(message);
  return error;
}

export function flipped(bytes, index) {
  return bytes.with(index, bytes.at(index) ^ 1);
}

/** Writes pieces through a stream, and returns all that comes out. */
export async function pipe(pieces, stream) {
  const output = [];
  for await (const piece of ReadableStream.from(pieces).pipeThrough(stream)) output.push(piece);
  return new Uint8Array(Buffer.concat(output));
}

export function* cut(bytes, size) {
  for (let start = 0; start < bytes.length; start += size)
    yield bytes.subarray(start, start + size);
}

/** The forms in which people really save and paste one PEM key. */
export function pemVariants(pem) {
  const base64 = pem.replace(/-----[^\n]*-----/g, "").trim();
  const der = Buffer.from(base64, "base64");
  return {
    CRLF: pem.replaceAll("\n", "\r\n"),
    "a byte order mark": `\ufeff${pem}`,
    indentation: pem.replace(/^/gm, "\t  "),
    "one line with spaces": pem.replaceAll("\n", " "),
    "one line without": pem.replaceAll("\n", ""),
    "text around it": `0. Our key — keep it safe:\n${pem}\nRegards`,
    "literal \\n": pem.replaceAll("\n", "\\n"),
    "literal \\r\\n in a .env line": `KEY="${pem.replaceAll("\n", "\\r\\n")}"`,
    "JSON with escaped slashes": JSON.stringify(pem).replaceAll("/", "\\/"),
    "single quotes": `'${pem}'`,
    "no-break spaces": pem.replaceAll("\n", "\n\u00a0"),
    "given twice": pem + pem,
    "bare base64": base64,
    "bare base64, quoted and unpadded": `"${base64.replace(/[\n=]/g, "")}"`,
    "DER in a Buffer": der,
    "DER in an ArrayBuffer": Uint8Array.from(der).buffer,
    "a PEM file's bytes": utf8(`\ufeff${pem.replaceAll("\n", "\r\n")}`),
  };
}
