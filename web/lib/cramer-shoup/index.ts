/** Cramer-Shoup encryption: four variants, each over five groups. */

import { call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { cancellable } from "../shared/cancel.js";
import { type KeyInput, readKeyBytes } from "../shared/key-input.js";
import { type LongCallOptions, longCall, oneOf, readOptions } from "../shared/options.js";
import { PrivateKey } from "./private-key.js";
import { GROUPS, type Group, isQuick, PublicKey, VARIANTS, type Variant } from "./public-key.js";

export type { ElementOptions } from "./public-key.js";
export type { Group, PrivateKey, PublicKey, Variant };

export interface KeyPair {
  publicKey: PublicKey;
  privateKey: PrivateKey;
}

export interface GenerateOptions extends LongCallOptions {
  /** The default is `"efficient"`. */
  variant?: Variant | undefined;
  /** The default is `"ristretto255"`. */
  group?: Group | undefined;
}

/** Makes a key pair in a fixed group, so there is no search for primes. */
export async function generateKeyPair(options?: GenerateOptions): Promise<KeyPair> {
  const readers = { variant: oneOf(...VARIANTS), group: oneOf(...GROUPS), ...longCall() };
  const settings = readOptions(options, readers);
  const { variant = "efficient", group = "ristretto255", signal } = settings;
  const encoding = await cancellable(signal, () =>
    run(call("cramer_shoup_generate", variant, group), { signal, brief: isQuick(group) }),
  );
  settings.onProgress?.({ done: 1, total: 1 });
  const privateKey = new PrivateKey(encoding);
  return { publicKey: privateKey.publicKey, privateKey };
}

/** Reads what `publicKey.export()` wrote, however it was wrapped, quoted or escaped since. */
export async function importPublicKey(key: KeyInput): Promise<PublicKey> {
  const input = readKeyBytes(key, "a cramer-shoup public key");
  return new PublicKey(await run(call("cramer_shoup_import_public", input), { brief: true }));
}

/** Reads what `privateKey.export()` wrote, and checks that it matches its public half. */
export async function importPrivateKey(key: KeyInput): Promise<PrivateKey> {
  const input = readKeyBytes(key, "a cramer-shoup private key");
  // Only a key on a curve is this short.
  const brief = input.length < 2000;
  return new PrivateKey(
    await run(call("cramer_shoup_import_private", input), { brief }).finally(() => input.fill(0)),
  );
}
