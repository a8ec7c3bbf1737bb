/** The options of encryption and signatures, and the rules on which go together. */

import { type Labelled, labelled, NO_LABEL, type Settings } from "../envelope/options.js";
import { TrapdoorError } from "../runtime/errors.js";
import type { Bytes } from "../shared/bytes.js";
import { integer, type LongCallOptions, oneOf, type Reader } from "../shared/options.js";

/** In the order that Rust numbers them. */
export const VARIANTS = [
  "standard",
  "multi-prime",
  "multi-power",
  "rebalanced",
  "batch",
  "rabin",
] as const;
const PADDINGS = ["oaep", "oaep+", "saep+", "react", "kem", "pkcs1"] as const;
const HASHES = [
  "SHA-1",
  "SHA-224",
  "SHA-256",
  "SHA-384",
  "SHA-512",
  "SHA-512/224",
  "SHA-512/256",
] as const;

/** @useDeclaredType */
export type Variant = (typeof VARIANTS)[number];
/** @useDeclaredType */
export type Padding = (typeof PADDINGS)[number];
/** @useDeclaredType */
export type Hash = (typeof HASHES)[number];

interface Hashes {
  /** The default is SHA-256. */
  hash?: Hash | undefined;
  /** MGF1's hash, for OAEP and PSS. The default is `hash`. */
  mgf1Hash?: Hash | undefined;
}

/** Only `"oaep"` takes the hashes. Progress counts items in a batch, and bytes under `"kem"`. */
export interface CipherOptions extends Hashes, Labelled, LongCallOptions {
  /** The default is `"oaep"`, or `"saep+"` for a Rabin key. `"kem"` takes any length. */
  padding?: Padding | undefined;
}

export interface StreamOptions extends Labelled, LongCallOptions<{ done: number }> {
  /** A stream has no other padding. */
  padding?: "kem" | undefined;
}

export interface SignatureOptions extends Hashes {
  /** The default is `"pss"`. */
  padding?: "pss" | "pkcs1" | undefined;
  /** In bytes, for PSS. By default signing takes the hash's length, and verifying accepts any. */
  saltLength?: number | undefined;
}

type Readers<Options> = { [Name in keyof Options]-?: Reader<NonNullable<Options[Name]>> };
type WithLabel<Options> = Omit<Options, "label"> & { label?: Bytes | undefined };

const hash: Reader<Hash> = /* @__PURE__ */ oneOf(...HASHES);

export function cipherReaders(): Readers<WithLabel<CipherOptions>> {
  return { padding: oneOf(...PADDINGS), hash, mgf1Hash: hash, ...labelled() };
}

export function streamReaders(): Readers<WithLabel<StreamOptions>> {
  return { padding: oneOf("kem"), ...labelled<{ done: number }>() };
}

export function signatureReaders(): Readers<SignatureOptions> {
  return { padding: oneOf("pss", "pkcs1"), hash, mgf1Hash: hash, saltLength: integer(0, 2048) };
}

export interface Cipher extends Settings {
  padding: Padding;
  /** The padding and its hashes, as Rust reads them. */
  scheme: string;
  label: Bytes;
}

export function refuse(message: string): never {
  throw new TrapdoorError("INVALID_ARGUMENT", message);
}

export function cipherOf(settings: WithLabel<CipherOptions>, isRabin: boolean): Cipher {
  const { padding = isRabin ? "saep+" : "oaep", hash, mgf1Hash, label = NO_LABEL } = settings;
  if (
    padding !== "oaep" &&
    ((hash ?? "SHA-256") !== "SHA-256" || (mgf1Hash ?? "SHA-256") !== "SHA-256")
  )
    refuse(`Padding "${padding}" has no choice of hash: only "oaep" does.`);
  if (padding === "pkcs1" && label.length > 0) refuse('Padding "pkcs1" cannot bind a label.');
  return { ...settings, padding, label, scheme: [padding, hash, mgf1Hash].join() };
}

export function signatureScheme({
  padding = "pss",
  hash,
  mgf1Hash,
  saltLength,
}: SignatureOptions): string {
  if (padding === "pkcs1" && (mgf1Hash ?? saltLength) !== undefined)
    refuse('Only padding "pss" takes mgf1Hash and saltLength.');
  return [padding, hash, mgf1Hash].join();
}
