/** Our side of the RSA cases. */

import { rsa } from "trapdoor-wasm";
import { sampleKey } from "../../web/sample-keys/index.js";
import type { Side } from "../case.js";
import { expectSame, randomBytes } from "../inputs.js";

/** Short enough for OAEP with SHA-256 under the paper's 768-bit keys. */
const MESSAGE_BYTES = 30;

export async function rsaKey(variant: rsa.Variant, bits: number): Promise<rsa.PrivateKey> {
  return rsa.importPrivateKey(await sampleKey(`rsa-${variant}-${bits}`));
}

/** One `decrypt`, or one `decryptMany` of ciphertexts for each public key in turn. */
export async function decryption(key: rsa.PrivateKey, count = 1): Promise<Side> {
  const messages = Array.from({ length: count }, () => randomBytes(MESSAGE_BYTES));
  const items = await Promise.all(
    messages.map(async (message, index) => {
      const publicKey = key.publicKeys[index % key.publicKeys.length] as rsa.PublicKey;
      const ciphertext = await publicKey.encrypt(message);
      return key.variant === "batch" ? { ciphertext, publicKey } : ciphertext;
    }),
  );
  const name = `${key.variant} RSA`;
  if (count === 1) {
    const run = (): Promise<Uint8Array> => key.decrypt(items[0] as rsa.Ciphertext);
    expectSame(await run(), messages);
    return { name, run };
  }
  const results = await key.decryptMany(items);
  expectSame(
    results.map((result) => result.status === "fulfilled" && result.value),
    messages,
  );
  return { name, run: () => key.decryptMany(items) };
}
