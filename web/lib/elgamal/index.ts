/** Hashed ElGamal modulo a composite, with one decryption shared among workers. */

import { call } from "../runtime/calls.js";
import { callHere, run } from "../runtime/engine.js";
import type { Bytes } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { type ImportOptions, type KeyInput, readKeyBytes } from "../shared/key-input.js";
import {
  boolean,
  integer,
  type LongCallOptions,
  longCall,
  readOptions,
} from "../shared/options.js";
import { findPrimes, type SearchProgress } from "../shared/primes.js";
import { PrivateKey } from "./private-key.js";
import { PublicKey } from "./public-key.js";

export type { DecryptOptions, DecryptStreamOptions } from "./private-key.js";
export type { PartReport } from "./split.js";
export type { PrivateKey, PublicKey };

export interface KeyPair {
  publicKey: PublicKey;
  privateKey: PrivateKey;
}

export interface GenerateOptions extends LongCallOptions<SearchProgress> {
  /** The modulus's length: an even number from 2048 to 16384. The default is 3072. */
  bits?: number | undefined;
  /** How many workers can share one decryption: from 1 to 16, and at most `bits / 256`. The default is 4. */
  parts?: number | undefined;
  /** Allows `bits` from 512 up. */
  allowWeak?: boolean | undefined;
}

/** Searches for two safe primes on every worker: seconds at 3072 bits, and hours at the largest sizes. */
export async function generateKeyPair(options?: GenerateOptions): Promise<KeyPair> {
  const readers = {
    bits: integer(),
    parts: integer(1),
    allowWeak: boolean,
    ...longCall<SearchProgress>(),
  };
  const { bits = 3072, allowWeak = false, ...settings } = readOptions(options, readers);
  return cancellable(settings.signal, async () => {
    const parts = await callHere("elgamal_check_shape", bits, settings.parts, allowWeak);
    const [p, q] = (await findPrimes({ count: 2, bits: bits / 2, safe: true }, settings)) as [
      Bytes,
      Bytes,
    ];
    try {
      const privateKey = new PrivateKey(
        await run(call("elgamal_generate", bits, parts, p, q), { brief: bits <= 4096 }),
      );
      if (settings.signal?.aborted) privateKey.destroy();
      return { publicKey: privateKey.publicKey, privateKey };
    } finally {
      p.fill(0);
      q.fill(0);
    }
  });
}

/** Reads what `publicKey.export()` wrote, however it was wrapped, quoted or escaped since. */
export async function importPublicKey(key: KeyInput, options?: ImportOptions): Promise<PublicKey> {
  const { allowWeak = false } = readOptions(options, { allowWeak: boolean });
  const input = readKeyBytes(key, "an elgamal public key");
  return new PublicKey(await run(call("elgamal_import_public", input, allowWeak), { brief: true }));
}

/** Reads what `privateKey.export()` wrote, and checks that it matches its public half. */
export async function importPrivateKey(
  key: KeyInput,
  options?: ImportOptions,
): Promise<PrivateKey> {
  const { allowWeak = false } = readOptions(options, { allowWeak: boolean });
  const input = readKeyBytes(key, "an elgamal private key");
  try {
    return new PrivateKey(
      await run(call("elgamal_import_private", input, allowWeak), { brief: input.length < 4096 }),
    );
  } finally {
    input.fill(0);
  }
}
