/** Weighted sums that a server computes on encrypted rows, and that anyone can verify: LEPCoV, repaired. */

import type { SizeOptions } from "../paillier/generate.js";
import type { ImportOptions, KeyInput } from "../shared/key-input.js";
import type { PrivateKey } from "./private-key.js";
import type { PublicKey } from "./public-key.js";
import { generate, type KeyPair, readPrivate, readPublic } from "./scheme.js";

export type { EncryptedDataset } from "./private-key.js";
export type { QueryOptions } from "./query.js";
export type { DatasetWriter } from "./writer.js";
export type { KeyPair, PrivateKey, PublicKey, SizeOptions };

/** Makes two moduli of `bits` bits: one encrypts and one signs. */
export function generateKeyPair(options?: SizeOptions): Promise<KeyPair> {
  return generate(options);
}

/** Reads what `publicKey.export()` wrote. */
export function importPublicKey(key: KeyInput, options?: ImportOptions): Promise<PublicKey> {
  return readPublic(key, options, false);
}

/** Reads what `privateKey.export()` wrote. */
export function importPrivateKey(key: KeyInput, options?: ImportOptions): Promise<PrivateKey> {
  return readPrivate(key, options);
}
