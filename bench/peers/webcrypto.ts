import type { Side } from "../case.js";
import { expectSame, randomBytes } from "../inputs.js";

/** The browser's native RSA-OAEP decryption, with a fresh two-prime key. */
export async function webCryptoDecryption(bits: number): Promise<Side> {
  const algorithm = {
    name: "RSA-OAEP",
    hash: "SHA-256",
    modulusLength: bits,
    publicExponent: Uint8Array.of(1, 0, 1),
  };
  const keys = await crypto.subtle.generateKey(algorithm, false, ["encrypt", "decrypt"]);
  const message = randomBytes(32);
  const sealed = await crypto.subtle.encrypt(algorithm, keys.publicKey, message);
  const run = (): Promise<ArrayBuffer> => crypto.subtle.decrypt(algorithm, keys.privateKey, sealed);
  expectSame(new Uint8Array(await run()), message);
  return { name: "WebCrypto", run };
}
