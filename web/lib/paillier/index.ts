/** Paillier and Damgård-Jurik: sums of encrypted numbers, threshold decryption, proofs and signatures. */

import type { Bytes } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { publicHalf } from "../shared/key.js";
import type { ImportOptions, KeyInput } from "../shared/key-input.js";
import { integer, oneOf, readOptions } from "../shared/options.js";
import type { PrivateNumbers, PublicNumbers } from "./foreign.js";
import {
  dealShares,
  generateKey,
  type SizeOptions,
  sizeReaders,
  type TrusteeOptions,
  trusteeReaders,
} from "./generate.js";
import { importAny, importOwn } from "./import.js";
import { PrivateKey } from "./private-key.js";
import { PublicKey } from "./public-key.js";
import { Share } from "./share.js";
import { SigningPrivateKey, SigningPublicKey } from "./signing.js";

export type { Ciphertext } from "./ciphertext.js";
export type { CiphertextInput } from "./input.js";
export type { BadPart, CombineOptions } from "./parts.js";
export type { Condition, ProofItem, ProofOptions, Proven } from "./proofs.js";
export type { RawOperations } from "./raw.js";
export type { SignOptions } from "./signing.js";
export type { Variant } from "./space.js";
export type { SumOptions } from "./sums.js";
export type { Vector } from "./vector.js";
export type { VectorOptions } from "./vectors.js";
export type {
  PrivateKey,
  PrivateNumbers,
  PublicKey,
  PublicNumbers,
  Share,
  SigningPrivateKey,
  SigningPublicKey,
  SizeOptions,
  TrusteeOptions,
};

export interface KeyPair {
  publicKey: PublicKey;
  privateKey: PrivateKey;
}

export interface SigningKeyPair {
  publicKey: SigningPublicKey;
  privateKey: SigningPrivateKey;
}

export interface ThresholdKeys {
  publicKey: PublicKey;
  shares: Share[];
}

interface Width {
  /** Damgård-Jurik's s: plaintexts are s times as long as n. From 1, the default, to 15, with (s + 1) bits up to 32768. */
  s?: number | undefined;
}

export interface ThresholdOptions extends TrusteeOptions, Width {}

export interface GenerateOptions extends SizeOptions, Width {
  /** A subgroup key decrypts faster, but works with no other library and takes no proofs. */
  variant?: "standard" | "subgroup" | undefined;
}

/** Searches for two primes on every worker. */
export async function generateKeyPair(options?: GenerateOptions): Promise<KeyPair> {
  const readers = { ...sizeReaders, s: integer(), variant: oneOf("standard", "subgroup") };
  const { variant = "standard", s = 1, ...settings } = readOptions(options, readers);
  const privateKey = new PrivateKey(
    await cancellable(settings.signal, () => generateKey(variant, s, settings)),
  );
  return { publicKey: privateKey.publicKey, privateKey };
}

/** Deals k-of-l shares of a new key. This process sees the whole key, so the trustees must trust it. */
export async function generateThresholdKeys(options: ThresholdOptions): Promise<ThresholdKeys> {
  const { s = 1, ...settings } = readOptions(options, { ...trusteeReaders, s: integer() });
  const encodings = await cancellable(settings.signal, () =>
    dealShares(s, new Uint8Array(), settings),
  );
  const publicKey = new PublicKey(publicHalf(encodings[0] as Bytes));
  return { publicKey, shares: encodings.map((encoding) => new Share(encoding, publicKey)) };
}

/** Makes a key pair that signs and verifies, and does nothing else. */
export async function generateSigningKeyPair(options?: SizeOptions): Promise<SigningKeyPair> {
  const settings = readOptions(options, sizeReaders);
  const privateKey = new SigningPrivateKey(
    await cancellable(settings.signal, () => generateKey("signing", 1, settings)),
  );
  return { publicKey: privateKey.publicKey, privateKey };
}

/** Reads our own export, python-paillier's JSON as text or an object, or paillier-bigint's key object. */
export async function importPublicKey(
  key: KeyInput | PublicNumbers | Record<string, unknown>,
  options?: ImportOptions,
): Promise<PublicKey> {
  return new PublicKey(await importAny(false, key, options));
}

/** Takes the formats of {@link importPublicKey}, and checks that the key decrypts what its public half encrypts. */
export async function importPrivateKey(
  key: KeyInput | PrivateNumbers | Record<string, unknown>,
  options?: ImportOptions,
): Promise<PrivateKey> {
  return new PrivateKey(await importAny(true, key, options));
}

/** Reads what `share.export()` wrote, and checks it against its public key. */
export async function importShare(key: KeyInput, options?: ImportOptions): Promise<Share> {
  return new Share(
    await importOwn("threshold_import_share", "threshold", "a paillier key share", key, options),
  );
}

/** Reads what a signing public key's `export()` wrote. */
export async function importSigningPublicKey(
  key: KeyInput,
  options?: ImportOptions,
): Promise<SigningPublicKey> {
  return new SigningPublicKey(
    await importOwn(
      "paillier_import_public",
      "signing",
      "a paillier signing public key",
      key,
      options,
    ),
  );
}

/** Reads what a signing private key's `export()` wrote. */
export async function importSigningPrivateKey(
  key: KeyInput,
  options?: ImportOptions,
): Promise<SigningPrivateKey> {
  return new SigningPrivateKey(
    await importOwn(
      "paillier_import_private",
      "signing",
      "a paillier signing private key",
      key,
      options,
    ),
  );
}
