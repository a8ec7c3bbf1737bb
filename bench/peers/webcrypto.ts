import type { Side } from "../case.js";
import { expectSame, randomBytes } from "../inputs.js";

const algorithm = { name: "RSA-OAEP", hash: "SHA-256", publicExponent: Uint8Array.of(1, 0, 1) };

export function webCryptoKeys(modulusLength: number): Promise<CryptoKeyPair> {
  return crypto.subtle.generateKey({ ...algorithm, modulusLength }, false, ["encrypt", "decrypt"]);
}

/** The browser's native RSA-OAEP decryption, with a fresh two-prime key. */
export async function webCryptoDecryption(bits: number): Promise<Side> {
  const keys = await webCryptoKeys(bits);
  const message = randomBytes(32);
  const sealed = await crypto.subtle.encrypt("RSA-OAEP", keys.publicKey, message);
  const run = (): Promise<ArrayBuffer> =>
    crypto.subtle.decrypt("RSA-OAEP", keys.privateKey, sealed);
  expectSame(new Uint8Array(await run()), message);
  return { name: "WebCrypto", run };
}
