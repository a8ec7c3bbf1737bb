/** Keys as users pass them to the import calls. Rust reads PEM, base64 and DER. */

import { TrapdoorError } from "../runtime/errors.js";
import { type Bytes, type Data, viewData } from "./bytes.js";
import { Key } from "./key.js";
import { invalid, typeName } from "./options.js";

const MAX_KEY_BYTES = 1 << 20;
/** What a chat or a Markdown file puts around a key. */
const CODE_FENCE = /^```\w*|```$/g;

/** PEM or bare base64 as text or bytes, or DER bytes. */
export type KeyInput = Data;

export interface ImportOptions {
  /** Accepts a modulus below 2048 bits. */
  allowWeak?: boolean | undefined;
}

export type JsonKey = Record<string, unknown>;

/** A copy of the key's bytes or, if it is a JSON object or the text of one, that object. */
export function readKeyInput(input: unknown): Bytes | JsonKey {
  if (input instanceof Key)
    throw keyError("a key's text or bytes", "a key that is already imported");
  if (typeName(input) === "Object") return input as JsonKey;
  if (typeName(input) === "CryptoKey" || typeName(input) === "KeyObject") {
    throw keyError("a key's text or bytes", `a ${typeName(input)}; export it first`);
  }
  if (input === undefined || input === null) throw invalid("the key", "text or bytes", input);
  const bytes = viewData(input, "the key", MAX_KEY_BYTES).slice();
  const pasted = bytes[0] === 0x30 ? "" : new TextDecoder().decode(bytes).trim();
  const text = pasted.replace(CODE_FENCE, "").trimStart();
  if (!text.startsWith("{")) return bytes;
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the key.
    throw keyError("a key", "JSON that is cut off or damaged");
  }
}

/** For families whose keys have no JSON form. */
export function readKeyBytes(input: unknown, expected: string): Bytes {
  const key = readKeyInput(input);
  if (key instanceof Uint8Array) return key;
  throw keyError(expected, describeJson(key));
}

export function describeJson({ kty, keys }: JsonKey): string {
  if (Array.isArray(keys)) return "a JSON Web Key Set; pass one of its keys";
  if (kty === "DAJ") return "a python-paillier key";
  const known = ["RSA", "EC", "OKP", "oct"].includes(kty as string);
  return known ? `a JSON Web Key of type ${kty}` : "an object or JSON that is not a key";
}

export function keyError(expected: string, found: string): TrapdoorError {
  return new TrapdoorError("INVALID_KEY", `Expected ${expected}, but found ${found}.`);
}
