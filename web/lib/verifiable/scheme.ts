/** Making and reading keys, for the repaired scheme and the printed ones alike. */

import { checkSize, type SizeOptions, sizeReaders } from "../paillier/generate.js";
import { call } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { cancellable } from "../shared/cancel.js";
import { readKeyBytes } from "../shared/key-input.js";
import { joinList } from "../shared/list.js";
import { boolean, readOptions } from "../shared/options.js";
import { findPrimes } from "../shared/primes.js";
import { type PrintedNumbers, PrivateKey } from "./private-key.js";
import { PublicKey } from "./public-key.js";

export interface KeyPair {
  publicKey: PublicKey;
  privateKey: PrivateKey;
}

export async function generate(
  options: SizeOptions | undefined,
  printed?: PrintedNumbers,
): Promise<KeyPair> {
  const settings = readOptions(options, sizeReaders);
  const encoding = await cancellable(settings.signal, async () => {
    const { bits } = await checkSize("standard", 1, settings);
    const primes = await findPrimes({ count: 4, bits, safe: false }, settings);
    const list = joinList(primes);
    return run(call("verifiable_generate", list, !!printed)).finally(() => {
      for (const secret of [list, ...primes]) secret.fill(0);
    });
  });
  const privateKey = new PrivateKey(encoding, printed);
  return { publicKey: privateKey.publicKey, privateKey };
}

export async function readPublic(
  key: unknown,
  options: unknown,
  printed: boolean,
): Promise<PublicKey> {
  const { allowWeak = false } = readOptions(options, { allowWeak: boolean });
  return new PublicKey(
    await run(
      call(
        "verifiable_import_public",
        readKeyBytes(key, "a verifiable public key"),
        printed,
        allowWeak,
      ),
    ),
  );
}

export async function readPrivate(
  key: unknown,
  options: unknown,
  printed?: PrintedNumbers,
): Promise<PrivateKey> {
  const { allowWeak = false } = readOptions(options, { allowWeak: boolean });
  const input = readKeyBytes(key, "a verifiable private key");
  const encoding = await run(
    call("verifiable_import_private", input, !!printed, allowWeak),
  ).finally(() => input.fill(0));
  return new PrivateKey(encoding, printed);
}
