/** RSA and its fast variants: encryption, signatures, and keys in the standard formats. */

import { call } from "../runtime/calls.js";
import { briefLimit, currentPool, run } from "../runtime/engine.js";
import type { Data } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import type { ImportOptions, KeyInput } from "../shared/key-input.js";
import {
  boolean,
  integer,
  type LongCallOptions,
  longCall,
  oneOf,
  readOptions,
} from "../shared/options.js";
import type { SearchProgress } from "../shared/primes.js";
import { readKey, readPassphrase } from "./formats.js";
import { generate } from "./generate.js";
import { VARIANTS, type Variant } from "./options.js";
import { checkLegacy, PrivateKey } from "./private-key.js";
import { PublicKey } from "./public-key.js";

export type {
  PrivateExportOptions,
  PrivateJwk,
  PublicExportOptions,
  PublicJwk,
} from "./formats.js";
export type { CipherOptions, Hash, Padding, SignatureOptions, StreamOptions } from "./options.js";
export type { Ciphertext, DecryptStreamOptions, SignOptions } from "./private-key.js";
export type { PrivateKey, PublicKey, Variant };

export interface KeyPair {
  publicKey: PublicKey;
  privateKey: PrivateKey;
  /** One for each exponent of a batch key, and otherwise `publicKey` alone. */
  publicKeys: readonly PublicKey[];
}

interface Legacy {
  /** Makes a key that decrypts PKCS#1 v1.5, and does nothing else. It is not stored with the key. */
  legacyPkcs1?: boolean | undefined;
}

export interface GenerateOptions extends Legacy, LongCallOptions<SearchProgress> {
  /** The modulus's length, from 2048 to 16384. The default is 3072. */
  bits?: number | undefined;
  /** The default is `"standard"`, or `"multi-prime"` with `primes` above 2. */
  variant?: Variant | undefined;
  /**
   * Prime factors, with repeats: at most 3, or 4 from 4096 bits and 5 from 8192. The default is that
   * most for multi-prime, 3 for multi-power, and otherwise 2.
   */
  primes?: number | undefined;
  /** How many public keys a batch key has, from 2 to 12. The default is 8. */
  batchSize?: number | undefined;
  /** The length of a rebalanced key's CRT exponents. The default and the least is `bits / 8 + 128`. */
  exponentBits?: number | undefined;
  /** Allows `bits` from 512 up, any number of primes up to 5, and shorter exponents. */
  allowWeak?: boolean | undefined;
}

export interface PrivateImportOptions extends ImportOptions, Legacy {
  /** Opens encrypted PKCS#8. */
  passphrase?: Data | undefined;
}

/** Searches for primes on every worker. */
export async function generateKeyPair(options?: GenerateOptions): Promise<KeyPair> {
  const settings = readOptions(options, {
    bits: integer(),
    variant: oneOf(...VARIANTS),
    primes: integer(1),
    batchSize: integer(1),
    exponentBits: integer(1),
    allowWeak: boolean,
    legacyPkcs1: boolean,
    ...longCall<SearchProgress>(),
  });
  const {
    bits = 3072,
    primes = 0,
    batchSize = 0,
    exponentBits = 0,
    legacyPkcs1 = false,
  } = settings;
  const { variant = primes > 2 ? "multi-prime" : "standard", allowWeak, signal } = settings;
  if (legacyPkcs1) checkLegacy(variant);
  const shape = Uint32Array.of(
    VARIANTS.indexOf(variant),
    bits,
    primes,
    batchSize,
    exponentBits,
    allowWeak ? 1 : 0,
  );
  return cancellable(signal, async () => {
    const privateKey = new PrivateKey(await generate(shape, settings), legacyPkcs1);
    if (signal?.aborted) privateKey.destroy();
    return { publicKey: privateKey.publicKey, privateKey, publicKeys: privateKey.publicKeys };
  });
}

/** Reads SPKI, PKCS#1, a JSON Web Key, or the key in an X.509 certificate, which is not validated. */
export async function importPublicKey(
  key: KeyInput | JsonWebKey,
  options?: ImportOptions,
): Promise<PublicKey> {
  const { allowWeak = false } = readOptions(options, { allowWeak: boolean });
  const { bytes, jwk } = readKey(key, false);
  return new PublicKey(
    await run(call("rsa_import_public", bytes, jwk, allowWeak), { brief: true }),
  );
}

/** Reads PKCS#8, encrypted or not, PKCS#1, a JSON Web Key or our own format, and tests the key. */
export async function importPrivateKey(
  key: KeyInput | JsonWebKey,
  options?: PrivateImportOptions,
): Promise<PrivateKey> {
  const readers = { allowWeak: boolean, legacyPkcs1: boolean, passphrase: readPassphrase };
  const { allowWeak = false, legacyPkcs1 = false, passphrase } = readOptions(options, readers);
  const { bytes, jwk } = readKey(key, true);
  try {
    await currentPool("rsa_import_private");
    // The limits suit a rebalanced key, which is the slowest of its length to test.
    const derBytes = bytes[0] === 0x30 ? bytes.length : 0.75 * bytes.length;
    // Finding absent primes, or a passphrase's key, takes longer than the input's length suggests.
    const brief = !passphrase && !jwk && derBytes < briefLimit(1900, 1400);
    return new PrivateKey(
      await run(call("rsa_import_private", bytes, jwk, allowWeak, passphrase), { brief }),
      legacyPkcs1,
    );
  } finally {
    bytes.fill(0);
    passphrase?.fill(0);
  }
}
